"""Everyday helpers from `operator`, `contextlib`, `dataclasses` and a few more."""

import copy
import random
from typing import Any

from toolcall_lab.sandbox.shims.core import _asyncio, _catch, _isinstance

OrderedDict = TypedDict = dict
punctuation = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""


def _several(read: Any, keys: Any) -> Any:
    return lambda value: read(value, keys[0]) if len(keys) == 1 else tuple(read(value, key) for key in keys)


def getitem(value: Any, key: Any) -> Any:
    return value[key]


def itemgetter(*keys: Any) -> Any:
    return _several(getitem, keys)


def attrgetter(*names: str) -> Any:
    return _several(lambda value, name: getattr(value, name), names)


def add(left: Any, right: Any) -> Any:
    return left + right


def eq(left: Any, right: Any) -> Any:
    return left == right


def ne(left: Any, right: Any) -> Any:
    return left != right


def ge(left: Any, right: Any) -> Any:
    return left >= right


def lt(left: Any, right: Any) -> Any:
    return left < right


def contains(items: Any, item: Any) -> bool:
    return item in items


def countOf(items: Any, wanted: Any) -> int:
    return len([item for item in items if item == wanted])


concat = add


def exit(status: Any = None) -> None:
    raise SystemExit(status)


class suppress:
    def __init__(self, *kinds: Any) -> None:
        self._kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, trace: Any) -> bool:
        return error is not None and _isinstance(_catch(error), self._kinds)


def wraps(wrapped: Any) -> Any:
    return abstractmethod


def abstractmethod(function: Any) -> Any:
    return function


unique = final = override = runtime_checkable = abstractmethod


def asdict(record: Any) -> dict[str, Any]:
    return {name: copy.deepcopy(getattr(record, name)) for name in type(record).__dataclass_fields__}


def replace(record: Any, **changes: Any) -> Any:
    return type(record)(**{**asdict(record), **changes})


def MappingProxyType(mapping: Any) -> Any:
    return mapping


class SimpleNamespace:
    def __init__(self, **values: Any) -> None:
        for name, value in values.items():
            setattr(self, name, value)


class uuid4:
    def __init__(self) -> None:
        self.hex = "".join(random.choice("0123456789abcdef") for _ in range(32))

    def __str__(self) -> str:
        return "-".join([self.hex[:8], self.hex[8:12], self.hex[12:16], self.hex[16:20], self.hex[20:]])


async def gather(*work: Any, return_exceptions: bool = False) -> Any:
    async def outcome(each: Any) -> Any:
        try:
            return await each
        except Exception as error:
            return error if return_exceptions else _raise(error)

    return await _asyncio.gather(*[outcome(each) for each in work])


class TaskGroup:
    def __init__(self) -> None:
        self._tasks: list[Any] = []

    def create_task(self, work: Any) -> Any:
        task = SimpleNamespace()

        async def run() -> None:
            value = await work
            setattr(task, "result", lambda: value)  # noqa: B010

        self._tasks.append(run())
        return task

    async def finish(self) -> None:
        """The sandbox has no `async with`, so `idioms.py` calls this at the end of the block."""
        await _asyncio.gather(*self._tasks)


class Lock:
    """The sandbox has one thread."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        pass


RLock = Lock


class ThreadPoolExecutor(Lock):
    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def map(self, function: Any, *items: Any) -> Any:
        return iter([function(*each) for each in zip(*items, strict=False)])

    def submit(self, function: Any, *args: Any, **named: Any) -> Any:
        try:
            value = function(*args, **named)
        except Exception as error:
            return SimpleNamespace(result=lambda failure=error: _raise(failure))
        return SimpleNamespace(result=lambda: value)


def _raise(error: Any) -> Any:
    raise error
