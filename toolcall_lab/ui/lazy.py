"""A module that loads at the first use of a name in it. Unlike `LazyLoader`, it is safe among threads."""

from importlib import import_module
from typing import Any


class LazyModule:
    def __init__(self, name: str) -> None:
        self._name = f"toolcall_lab.{name}"

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._name), name)
