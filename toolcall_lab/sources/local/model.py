"""The in-app model: download it if need be, serve it, and say how far that has got."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.local.child import Child
from toolcall_lab.sources.local.choice import ModelChoice, models_folder, require_gguf
from toolcall_lab.sources.local.failure import LocalModelError, size_text
from toolcall_lab.text import Language, say

Phase = Literal["idle", "downloading", "loading", "ready", "failed"]

# A laptop's processor can take minutes to read a long prompt.
TIMEOUT_SECONDS = 300
REPLY_TOKENS = 1024
# Plain HTTP, unlike Xet, reports steady progress and keeps no second cache of chunks.
HUB_ENVIRONMENT = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1"}


def is_supported() -> bool:
    """Whether llama.cpp is installed; requirements.txt leaves it out where it has no wheel."""
    return find_spec("xllamacpp") is not None


def download_size(choice: ModelChoice) -> int:
    """Ask the hub how many bytes starting this choice would download. May raise LocalModelError."""
    if not choice.needs_download:
        return 0
    child = Child("download", {"repo": choice.repo, "file": choice.file, "staging": None}, HUB_ENVIRONMENT)
    if reports := list(child.reports()):
        return int(reports[0]["total_bytes"])
    raise LocalModelError("download_failed", detail=child.ending())


@dataclass(frozen=True)
class Status:
    phase: Phase = "idle"
    choice: ModelChoice | None = None
    done_bytes: int = 0
    total_bytes: int = 0
    failure: LocalModelError | None = None
    endpoint: Endpoint | None = None

    @property
    def busy(self) -> bool:
        return self.phase in ("downloading", "loading")

    @property
    def progress(self) -> float:
        """The share of the download that is done, from 0 to 1."""
        return min(self.done_bytes / self.total_bytes, 1) if self.total_bytes else 0

    def message(self, language: Language) -> str:
        if self.failure:
            return self.failure.message(language)
        connecting = self.phase == "downloading" and not self.total_bytes
        return say(
            "local.connecting" if connecting else f"local.{self.phase}",
            language,
            name=self.choice.name if self.choice else "",
            done=size_text(self.done_bytes),
            total=size_text(self.total_bytes),
        )


class _Superseded(Exception):
    """The attempt was stopped, or another took its place."""


@dataclass
class _Attempt:
    choice: ModelChoice
    previous: threading.Thread | None
    child: Child | None = field(default=None, init=False)


class LocalModel:
    """At most one model at a time. Any thread may call any method."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._status = Status()
        self._attempt: _Attempt | None = None
        self._worker: threading.Thread | None = None

    @property
    def status(self) -> Status:
        return self._status

    @property
    def endpoint(self) -> Endpoint | None:
        """Read this for each run: a restart changes the port and the key."""
        return self._status.endpoint

    def start(self, choice: ModelChoice) -> None:
        """Return at once. This retries after a failure, and replaces a different model."""
        with self._changed:
            if self._status.choice == choice and self._status.phase != "failed":
                return
            self._abandon(Status("downloading" if choice.needs_download else "loading", choice))
            self._attempt = _Attempt(choice, self._worker)
            self._worker = threading.Thread(target=self._run, args=(self._attempt,), daemon=True)
            self._worker.start()

    def wait(self, timeout: float | None = None) -> Status:
        """Block until the model is ready, has failed or was stopped, or until the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: not self._status.busy, timeout)
            return self._status

    def stop(self) -> None:
        """Cancel the download or end the server. Nothing half downloaded stays on disk."""
        with self._changed:
            self._abandon(Status())
            worker = self._worker
        if worker:
            worker.join()

    def _abandon(self, status: Status) -> None:
        if self._attempt and self._attempt.child:
            self._attempt.child.process.kill()
        self._attempt, self._status = None, status
        self._changed.notify_all()

    def _update(self, attempt: _Attempt, **changes: Any) -> None:
        with self._changed:
            if attempt is self._attempt:
                self._status = replace(self._status, **changes)
                self._changed.notify_all()

    def _spawn(
        self, attempt: _Attempt, module: str, order: Mapping[str, object], environment: Mapping[str, str]
    ) -> Child:
        with self._changed:
            if attempt is not self._attempt:
                raise _Superseded
            attempt.child = Child(module, order, environment)
            return attempt.child

    def _run(self, attempt: _Attempt) -> None:
        if attempt.previous:
            attempt.previous.join()  # Two models may not fit in memory.
        try:
            if not is_supported():
                raise LocalModelError("unsupported")
            template = attempt.choice.read_template()
            if attempt.choice.needs_download:
                self._check_runtime(attempt)
                self._download(attempt)
            self._serve(attempt, template)
        except _Superseded:
            pass
        except LocalModelError as failure:
            self._update(attempt, phase="failed", failure=failure, endpoint=None)
        except Exception as error:  # Whatever it was, a page that polls must not wait for ever.
            unexpected = LocalModelError("start_failed", detail=error)
            self._update(attempt, phase="failed", failure=unexpected, endpoint=None)

    def _check_runtime(self, attempt: _Attempt) -> None:
        """llama.cpp can be installed and still not load. That is better known before a long download."""
        child = self._spawn(attempt, "server", {}, {})
        if not list(child.reports()):
            raise LocalModelError("not_loadable", detail=child.ending())

    def _download(self, attempt: _Attempt) -> None:
        choice = attempt.choice
        models_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(
            prefix=".partial-", dir=models_folder(), ignore_cleanup_errors=True
        ) as staging:
            order = {"repo": choice.repo, "file": choice.file, "staging": staging}
            child = self._spawn(attempt, "download", order, HUB_ENVIRONMENT)
            for progress in child.reports():
                self._update(attempt, **progress)
            if child.process.returncode:
                raise LocalModelError("download_failed", detail=child.ending())
            choice.path.parent.mkdir(parents=True, exist_ok=True)
            Path(staging, choice.file).replace(choice.path)

    def _serve(self, attempt: _Attempt, template: str) -> None:
        choice, key = attempt.choice, secrets.token_urlsafe(32)
        self._update(attempt, phase="loading")
        require_gguf(choice.path)
        order = {"path": str(choice.path), "name": choice.name, "template": template, "key": key}
        child = self._spawn(attempt, "server", order, {})
        endpoint = None
        for listening in child.reports():
            endpoint = Endpoint(
                f"{listening['address']}/v1",
                choice.name,
                key,
                timeout_seconds=TIMEOUT_SECONDS,
                slots=1,
                temperature=0,
                reply_tokens=REPLY_TOKENS,
                local_model=f"{choice.path} {template}",
            )
            self._update(attempt, phase="ready", endpoint=endpoint)
        raise LocalModelError("died" if endpoint else "load_failed", path=choice.path, detail=child.ending())
