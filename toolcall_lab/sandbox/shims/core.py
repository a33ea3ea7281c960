"""What `idioms.py` respells Python into. It runs ahead of every program."""

import asyncio as _asyncio
import itertools as _itertools
from collections import namedtuple as _namedtuple
from typing import Any

__all__ = ["_asyncio", "_namedtuple"]

_raised: list[Any] = []
_last_caught: list[Any] = [None]
_swallowed = ""  # A line for each exception that was caught. One may be the sandbox's fault.


class _Error:
    """The sandbox cannot subclass Exception, so one of these travels beside a plain one."""

    _base: Any = Exception
    args: Any = ()

    def __init__(self, *args: Any) -> None:
        self.args = args

    def __str__(self) -> str:
        return _message(*self.args)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([repr(each) for each in self.args])})"


def _message(*args: Any) -> str:
    return str(args[0]) if len(args) == 1 else str(args) if args else ""


def _throw(error: Any) -> Any:
    error = error() if isinstance(error, type) else error
    if not isinstance(error, _Error):
        return error
    _raised.append((Exception(f"<{type(error).__name__}> {error}"), error))
    return _raised[-1][0]


def _catch(carrier: Any) -> Any:
    global _swallowed
    ours = [error for sent, error in _raised[-20:] if sent is carrier]
    if not ours:
        _swallowed = f"{type(carrier).__name__} {str(carrier)[:300]}\n{_swallowed[:3000]}"
    _last_caught[0] = ours[0] if ours else carrier
    return _last_caught[0]


def _isinstance(value: Any, kind: Any) -> bool:
    if isinstance(kind, tuple):
        return any(_isinstance(value, each) for each in kind)
    if isinstance(kind, _Enum):
        return any(value is member for member in kind)
    is_based_on_it = isinstance(value, _Error) and isinstance(kind, type) and issubclass(value._base, kind)
    return is_based_on_it or isinstance(value, kind)


def _lazily(step: Any, items: Any) -> Any:
    """One `for` of a generator expression. `step` gives a list: of what follows from an item, or empty."""
    return _itertools.chain.from_iterable(_itertools.chain.from_iterable(map(step, items)))


def _mapped(function: Any, *items: Any) -> Any:
    """What the sandbox's own `map` calls cannot call the model or a tool."""
    return [function(*each) for each in _zip(*items)]


def _zip(*items: Any, strict: bool = False) -> Any:
    return map(lambda *each: each, *items) if items and not strict else iter(zip(*items, strict=strict))


def _enumerate(items: Any, start: int = 0) -> Any:
    return _zip(_itertools.count(start), items)


def _reversed(items: Any) -> Any:
    if not isinstance(items, list):
        return iter(reversed(items))
    places = _itertools.takewhile(lambda at: at < len(items), range(len(items) - 1, -1, -1))
    return map(lambda at: items[at], places)  # noqa: C417


class _Member:
    def __init__(self, kind: str, mixin: str, name: str, value: Any) -> None:
        self.name, self.value, self._mixin = name, value, mixin
        self._text = str(value) if mixin.endswith("Enum") else f"{kind}.{name}"

    def __eq__(self, other: object) -> bool:
        return other is self or (bool(self._mixin) and self.value == getattr(other, "value", other))

    def __hash__(self) -> int:
        return hash(self.value)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{self.name}: {self.value!r}>"


class _Enum:
    def __init__(self, kind: str, mixin: str, values: dict[str, Any]) -> None:
        self._members = {name: _Member(kind, mixin, name, value) for name, value in values.items()}
        for name, member in self._members.items():
            setattr(self, name, member)

    def __call__(self, value: Any) -> _Member:
        for member in self._members.values():
            if member is value or member.value == value:
                return member
        raise ValueError(f"{value!r} is not a valid choice")

    def __getitem__(self, name: str) -> _Member:
        return self._members[name]

    def __iter__(self) -> Any:
        return iter(list(self._members.values()))


class _Static:
    """Unlike a function, it is not handed the instance. `owner` gives a class method its class."""

    def __init__(self, function: Any, owner: Any = None) -> None:
        self._parts = function, owner

    def __call__(self, *args: Any, **named: Any) -> Any:
        function, owner = self._parts
        return function(owner(), *args, **named) if owner else function(*args, **named)


class _Object:
    def __init__(self) -> None:
        pass


def _property(owner: Any, name: str) -> Any:
    getter = getattr(owner, f"_get_{name}", None)
    return getter() if getter else getattr(owner, name)


def _method(owner: Any, name: str, call: Any) -> Any:
    """The sandbox can call a method of a list or a dict, but cannot hold one."""
    if isinstance(owner, str | list | dict | set | tuple):
        return lambda *args: call(owner, *args)
    return call if owner in (str, list, dict, set) else getattr(owner, name)


def _callable(value: Any) -> bool:
    is_function = any(word in type(value).__name__ for word in ("function", "partial"))
    return is_function or isinstance(value, type) or hasattr(value, "__call__")  # noqa: B004


def _as_lists(value: Any) -> Any:
    """A tuple is as good an answer as a list."""
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value
