"""The local log: each tool call's name, outcome and duration, and the stack traces that pages never show."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from toolcall_lab.paths import OWNER_ONLY, user_folder
from toolcall_lab.settings.secrets import known_secrets

MAX_LOG_BYTES = 2**20


class _WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return known_secrets().hide(super().format(record))


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        path = Path(self.baseFilename)
        path.touch(OWNER_ONLY)
        path.chmod(OWNER_ONLY)  # It may be there already.
        return super()._open()


@cache
def start_logging() -> None:
    warnings.filterwarnings("ignore", message=r"`langchain\.mcp` is in beta")  # Its version is pinned.
    logger = logging.getLogger("toolcall_lab")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    handler: logging.Handler = logging.StreamHandler()
    with suppress(OSError):  # In a read-only folder, the terminal has to do.
        user_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        path = user_folder() / "toolcall-lab.log"
        handler = _PrivateFile(path, maxBytes=MAX_LOG_BYTES, backupCount=1, encoding="utf-8")
    handler.setFormatter(_WithoutKeys("%(asctime)s %(levelname)s %(message)s"))
    logger.addHandler(handler)


@contextmanager
def root_logger_kept() -> Iterator[None]:
    """Making an MCP server calls `basicConfig`, after which every request would be printed."""
    root, placeholder = logging.getLogger(), logging.NullHandler()
    root.addHandler(placeholder)  # `basicConfig` leaves a logger that has a handler alone.
    try:
        yield
    finally:
        root.removeHandler(placeholder)
