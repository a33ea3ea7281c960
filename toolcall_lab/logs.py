"""The local log: each tool call's name, outcome and duration, and the stack traces that pages never show."""

import logging
from contextlib import suppress
from functools import cache
from logging.handlers import RotatingFileHandler

from toolcall_lab.paths import user_folder

MAX_LOG_BYTES = 2**20


@cache
def start_logging() -> None:
    logger = logging.getLogger("toolcall_lab")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    handler: logging.Handler = logging.StreamHandler()
    with suppress(OSError):  # In a read-only folder, the terminal has to do.
        user_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        path = user_folder() / "toolcall-lab.log"
        handler = RotatingFileHandler(path, maxBytes=MAX_LOG_BYTES, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger.addHandler(handler)
