"""The child process that serves a GGUF file with llama.cpp. A crash here leaves the app running."""

import sys

from toolcall_lab.sources.local.child import end_with_app, report, take_order

CONTEXT_TOKENS = 8192


def main() -> None:
    order = take_order()
    try:
        import xllamacpp
    except (ImportError, OSError) as error:
        lacks_runtime = sys.platform == "win32" and ("DLL" in str(error) or "WinError 126" in str(error))
        report(failure="needs_cpp_runtime" if lacks_runtime else "not_loadable", values={"detail": error})
        return
    if not order:  # The app only asks whether llama.cpp loads.
        report(loads=True)
        return
    watcher = end_with_app()

    params = xllamacpp.CommonParams()
    params.model.path = order["path"]
    params.model_alias = {order["name"]}  # Otherwise every reply names the file's full path.
    params.chat_template = order["template"]
    params.use_jinja = True
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.n_ctx = CONTEXT_TOKENS
    params.cache_ram_mib = 512  # The prompt cache would otherwise grow to 8 GB.

    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [order["key"]]
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 1  # Errors only.

    server = xllamacpp.Server(params)
    report(address=server.listening_address)
    watcher.join()


if __name__ == "__main__":
    main()
