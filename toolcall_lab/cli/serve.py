"""`toolcall-lab serve`: the dashboard."""

import argparse
import threading

from toolcall_lab.cli import serve_class
from toolcall_lab.cli.hosting import add_hosting_options, as_flags, chosen_site, host_at
from toolcall_lab.cli.options import add_model_options, chosen_endpoint, chosen_export, chosen_format
from toolcall_lab.cli.own_tools import add_tool_options, chosen_toolbox
from toolcall_lab.cli.terminal import write
from toolcall_lab.host import host
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.streamlit_internals import open_browser, run_app
from toolcall_lab.text import say
from toolcall_lab.toolsets.own.errors import OwnToolsError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501; for yourself alone, the next free one")
    parser.add_argument(
        "--address", help="where to listen; default: 127.0.0.1, or with --class every network"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_hosting_options(parser)
    serve_class.add_arguments(parser)
    add_tool_options(parser)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    setup, site = host(), chosen_site(options)
    plan = serve_class.read_plan(options, site.url)
    has_an_owner = site.url or is_loopback(options.address or "localhost")
    if (options.tools_file or options.mcp) and (plan or not has_an_owner):
        raise OwnToolsError("only_solo")
    setup.toolbox = chosen_toolbox(options)
    endpoint = chosen_endpoint(options)
    setup.configured = None if setup.local_model.endpoint else endpoint
    setup.settings_error, setup.format = None, chosen_format(options)
    if endpoint and setup.local_model.endpoint:
        setup.local_temperature = endpoint.temperature
    setup.langsmith = chosen_export(options)
    config = host_at(site, options.port) | {"server.address": options.address}
    if options.no_browser:
        config["server.headless"] = "true"
    if plan:
        config |= serve_class.start(plan, options.lang)
    elif site.url:
        write(say("app.hosted_at", options.lang, url=f"{site.url}/"), "bold")
    if site.url:
        write(say("app.owner_link", options.lang, link=site.owner_link))
    else:
        threading.Thread(target=open_browser, args=["/class" if plan else ""], daemon=True).start()
    run_app(APP_ROOT / "app.py", as_flags(config))
    return 0
