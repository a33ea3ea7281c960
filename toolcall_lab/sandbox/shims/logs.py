"""`logging`, `traceback`, `warnings` and `pprint`. What they would write is printed, or left out."""

from typing import Any

from toolcall_lab.sandbox.shims.core import _last_caught

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50


def _nothing(*args: Any, **options: Any) -> None:
    pass


def warning(message: Any, *args: Any, **options: Any) -> None:
    print(message, *args)


def format_exc(*args: Any, **options: Any) -> str:
    return f"Traceback (most recent call last):\n{format_exception(_last_caught[0])[0]}"


def format_exception(error: Any, *args: Any, **options: Any) -> list[str]:
    error = args[0] if args else error
    return [f"{type(error).__name__}: {error}\n"]


class Logger:
    def __init__(self, *args: Any, **options: Any) -> None:
        self.debug = self.info = self.log = self.setLevel = self.addHandler = self.setFormatter = _nothing
        self.warning = self.error = self.exception = self.critical = warning
        self.isEnabledFor = _nothing


getLogger = StreamHandler = NullHandler = Formatter = Logger
debug = info = log = basicConfig = print_exc = print_exception = _nothing
error = exception = critical = warn = pprint = warning
format_exception_only = format_exception
