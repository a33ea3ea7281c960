"""Importing a Python file into this process, and finding the tools in it."""

import inspect
import re
import sys
import traceback
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from toolcall_lab.loops.threads import in_thread, wait_for
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.text import shortened
from toolcall_lab.toolsets.own.as_json import MAX_ITEMS, for_the_model
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.home_thread import HomeThread
from toolcall_lab.toolsets.own.reserved_names import called_as_written, function_of, has_reserved_names

IMPORT_SECONDS = 60


class PythonFile:
    def __init__(self, path: Path, package: str = "") -> None:
        """`package` is the importable package that the file is part of."""
        self.label, self._path, self._package = str(path), path.expanduser().absolute(), package
        self.skipped: list[str] = []  # Functions that lack a docstring or a type.
        self.unusable: list[OwnToolsError] = []
        self.failed_in: list[str] = []  # Files that an import failed in, so that mending one counts.
        self._home = HomeThread()

    def load(self) -> list[BaseTool]:
        try:
            with redirect_stdout(sys.stderr):  # Standard output may be JSON.
                found: list[BaseTool] = in_thread(lambda: self._home.run(self._load)).result(IMPORT_SECONDS)
        except OwnToolsError:
            raise
        except (Exception, SystemExit) as error:
            raise self._explained(error) from None
        if not found:
            raise self.unusable[0] if self.unusable else OwnToolsError("empty_file", source=self.label)
        return found

    def load_whole(self) -> dict[str, BaseTool]:
        """For a course, whose lessons name the tools: none can be left out or renamed."""
        found: dict[str, BaseTool] = {}
        for each in self.load():
            if not re.fullmatch(r"[\w-]{1,64}", each.name, re.ASCII):
                raise OwnToolsError("bad_name", name=shortened(each.name, 80))
            if found.setdefault(each.name, each) is not each:
                raise OwnToolsError("clash", name=each.name, first=self.label, second=self.label)
        if self.unusable:
            raise self.unusable[0]
        return found

    def _load(self) -> list[BaseTool]:
        try:
            source = self._path.read_bytes()
        except OSError as error:
            raise OwnToolsError("unreadable", source=self.label, detail=error.strerror) from None
        found = []
        for each in self._candidates(self._imported(source)):
            try:
                made = _as_tool(each)
                convert_to_openai_tool(made)
            except Exception as error:
                name = each.name if isinstance(each, BaseTool) else each.__name__
                self.unusable.append(
                    OwnToolsError("bad_schema", name=name, detail=shortened(str(error), 200))
                )
            else:
                found.append(self._at_home(made))
        return found

    def _imported(self, source: bytes) -> ModuleType:
        folder = str(self._path.parent)
        if folder not in sys.path:
            sys.path.append(folder)  # Last, so that it shadows no library.
        if self._package and self._path.suffix == ".py" and "." not in self._path.stem:
            return import_module(f"{self._package}.{self._path.stem}".removesuffix(".__init__"))
        # A package of our own lets the file have any name, and import `from .helper`.
        package = ModuleType(f"own_tools_{len(sys.modules)}")
        module = ModuleType(f"{package.__name__}.{self._path.stem}")
        package.__path__, module.__package__, module.__file__ = [folder], package.__name__, str(self._path)
        sys.modules |= {package.__name__: package, module.__name__: module}
        exec(compile(source, self._path, "exec", dont_inherit=True), vars(module))
        return module

    def _candidates(self, module: ModuleType) -> Iterator[BaseTool | Callable[..., Any]]:
        public = {name: value for name, value in vars(module).items() if not name.startswith("_")}
        listed = [each for v in public.values() for each in (v if isinstance(v, list | tuple) else [v])]
        made = {id(each): each for each in listed if isinstance(each, BaseTool)}.values()
        yield from made
        used = [getattr(each, part, None) for each in made for part in ("func", "coroutine", "__class__")]
        for name, value in public.items():
            is_new = getattr(value, "__module__", None) == module.__name__ and callable(value)
            if not is_new or name == "main" or any(value is each for each in used):
                continue
            used.append(value)
            if inspect.isclass(value):
                if issubclass(value, BaseTool):
                    with suppress(Exception):  # One that needs settings must be made in the file.
                        yield value()
            elif inspect.isfunction(inspect.unwrap(value)):
                parameters = inspect.signature(value).parameters.values()
                if value.__doc__ and all(each.annotation is not each.empty for each in parameters):
                    yield value
                else:
                    self.skipped.append(name)

    def _at_home(self, found: BaseTool) -> BaseTool:
        """A result is read at home too, since a generator or a cursor does its work only then."""

        def read(result: Any) -> Any:
            if found.response_format == "content_and_artifact" and isinstance(result, tuple):
                return read(result[0]), *result[1:]
            return for_the_model(wait_for(_gathered(result)) if isinstance(result, AsyncIterator) else result)

        @wraps(found._run)
        def run(*args: Any, **kwargs: Any) -> Any:
            return self._home.run(lambda: read(found._run(*args, **kwargs)))

        @wraps(found._arun)
        async def arun(*args: Any, **kwargs: Any) -> Any:
            result = await found._arun(*args, **kwargs)
            return read(await _gathered(result) if isinstance(result, AsyncIterator) else result)

        is_async = getattr(found, "coroutine", type(found)._arun is not BaseTool._arun)
        return found.model_copy(update={"_run": run} | ({"_arun": arun} if is_async else {}))

    def _explained(self, error: BaseException) -> OwnToolsError:
        frames = traceback.extract_tb(error.__traceback__)
        self.failed_in = [frame.filename for frame in frames]
        if isinstance(error, SyntaxError) and error.filename:
            self.failed_in.append(error.filename)
        lines = [frame.lineno for frame in frames if frame.filename == str(self._path)]
        if isinstance(error, TimeoutError) and not lines:
            return OwnToolsError("slow_import", source=self.label, seconds=IMPORT_SECONDS)
        place = f"{self.label}:{lines[-1] if lines else getattr(error, 'lineno', None) or 1}"
        if isinstance(error, ModuleNotFoundError) and "." not in (error.name or ""):
            return OwnToolsError("no_library", source=place, name=error.name, python=sys.executable)
        return OwnToolsError(
            "import_failed",
            source=place,
            detail=masked_and_shortened(f"{type(error).__name__}: {error}", 400),
        )


def _as_tool(found: BaseTool | Callable[..., Any]) -> BaseTool:
    if isinstance(found, BaseTool):
        function = function_of(found)
        return called_as_written(function, found) if has_reserved_names(function, found) else found
    if has_reserved_names(found):
        return called_as_written(found)
    return tool(found)


async def _gathered(values: AsyncIterator[Any]) -> Iterator[Any]:
    items = []
    async for item in values:
        items.append(item)
        if len(items) > MAX_ITEMS:
            break
    return iter(items)
