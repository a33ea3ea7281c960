"""The child process that downloads a model. Ending it cancels even a stalled download at once."""

import errno
import shutil
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.utils.tqdm import tqdm

from toolcall_lab.sources.local.child import end_with_app, report, take_order
from toolcall_lab.sources.local.choice import require_gguf
from toolcall_lab.sources.local.failure import LocalModelError, size_text
from toolcall_lab.text import shortened

SPARE_BYTES = 100_000_000


class ReportedProgress(tqdm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "disable": True})  # type: ignore[no-untyped-call]

    def update(self, n: float | None = 1) -> None:
        self.n += n or 0
        report(done_bytes=self.n)


def download(repo: str, file: str, staging: Path | None) -> None:
    """Report the file's size, then fetch it if there is a folder to fetch it into."""
    # token=False: a Hugging Face login saved on this computer was not given for this app.
    size = get_hf_file_metadata(hf_hub_url(repo, file), token=False).size or 0
    report(total_bytes=size)
    if staging is None:
        return
    free = shutil.disk_usage(staging).free
    if free < size + SPARE_BYTES:
        needed = size_text(size + SPARE_BYTES)
        raise LocalModelError("no_space", needed=needed, free=size_text(free), folder=staging.parent)
    path = hf_hub_download(repo, file, local_dir=staging, token=False, tqdm_class=ReportedProgress)
    require_gguf(Path(path))


def explain(error: Exception, repo: str, file: str) -> LocalModelError:
    match error:
        case LocalModelError():
            return error
        case errors.GatedRepoError():
            return LocalModelError("gated", repo=repo)
        case errors.RepositoryNotFoundError() | errors.RemoteEntryNotFoundError():
            return LocalModelError("not_on_hub", repo=repo, file=file)
        case errors.HfHubHTTPError():
            return LocalModelError("hub_refused", status=error.response.status_code)
        case httpx2.TransportError() | errors.LocalEntryNotFoundError() | errors.OfflineModeIsEnabled():
            return LocalModelError("hub_unreachable")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return LocalModelError("disk_full")
    return LocalModelError("download_failed", detail=shortened(str(error), 300))


def main() -> None:
    order = take_order()
    staging = Path(order["staging"]) if order["staging"] else None
    end_with_app(lambda: shutil.rmtree(staging, ignore_errors=True) if staging else None)
    try:
        download(order["repo"], order["file"], staging)
    except Exception as error:
        failure = explain(error, order["repo"], order["file"])
        report(failure=failure.reason, values=failure.values)


if __name__ == "__main__":
    main()
