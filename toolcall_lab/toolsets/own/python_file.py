"""The tools in a Python file, read again whenever it or a module beside it changes."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import wraps
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from langchain_core.tools import BaseTool, tool

from toolcall_lab.loops.threads import in_thread
from toolcall_lab.text import shortened
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.home_thread import HomeThread

IMPORT_SECONDS = 60
LAB_PACKAGES = ("toolcall_lab", "tools", "lessons")


class ToolsFile:
    def __init__(self, path: Path) -> None:
        self.label, self._path = str(path), path.expanduser().absolute()
        self.skipped: list[str] = []  # Functions that lack a docstring or a type.
        self._home = HomeThread()
        self._helpers: dict[str, Path] = {}
        self._version: object = None
        self._found: list[BaseTool] | OwnToolsError = []

    def tools(self) -> list[BaseTool]:
        if (version := self._current_version()) != self._version:
            try:
                with redirect_stdout(sys.stderr):  # Standard output may be JSON.
                    self._found = in_thread(lambda: self._home.run(self._load)).result(IMPORT_SECONDS)
            except OwnToolsError as error:
                self._found = error
            except (Exception, SystemExit) as error:
                self._found = self._explained(error)
            self._version = self._current_version() | version
        if isinstance(self._found, OwnToolsError):
            raise self._found.with_traceback(None)
        return self._found

    def _current_version(self) -> dict[Path, object]:
        version: dict[Path, object] = dict.fromkeys([self._path, *self._helpers.values()])
        for path in version:
            with suppress(OSError):
                version[path] = path.stat().st_mtime_ns, path.stat().st_size
        return version

    def _load(self) -> list[BaseTool]:
        try:
            source = self._path.read_bytes()
        except OSError as error:
            raise OwnToolsError("unreadable", source=self.label, detail=error.strerror) from None
        self.skipped = []
        found = list(self._tools_in(self._imported(source)))
        if not found:
            raise OwnToolsError("empty_file", source=self.label)
        return [self._at_home(each) for each in found]

    def _imported(self, source: bytes) -> ModuleType:
        # Our own name lets the file be tools.py. Its folder goes last, so that it shadows no library.
        module = ModuleType(f"own_tools_{id(self)}")
        module.__file__, folder = str(self._path), self._path.parent
        sys.modules[module.__name__] = module
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name in self._helpers:
            sys.modules.pop(name, None)
        invalidate_caches()
        before = set(sys.modules)
        try:
            exec(compile(source, self._path, "exec", dont_inherit=True), vars(module))
        except SyntaxError as error:  # A helper that does not compile never reaches `sys.modules`.
            self._helpers[f"{module.__name__}.broken"] = Path(error.filename or self._path)
            raise
        finally:
            for name in set(sys.modules) - before:
                file, top = Path(getattr(sys.modules[name], "__file__", None) or ""), name.partition(".")[0]
                if top not in LAB_PACKAGES and (file.parent == folder or file.is_relative_to(folder / top)):
                    self._helpers[name] = file
        return module

    def _tools_in(self, module: ModuleType) -> Iterator[BaseTool]:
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
                    try:
                        yield tool(value)
                    except Exception as error:
                        raise OwnToolsError(
                            "bad_schema", name=name, detail=shortened(str(error), 200)
                        ) from None
                else:
                    self.skipped.append(name)

    def _at_home(self, found: BaseTool) -> BaseTool:
        @wraps(found._run)
        def run(*args: Any, **kwargs: Any) -> Any:
            return self._home.run(lambda: found._run(*args, **kwargs))

        return found.model_copy(update={"_run": run})

    def _explained(self, error: BaseException) -> OwnToolsError:
        frames = traceback.extract_tb(error.__traceback__)
        for frame in frames:  # A helper that failed is watched too, so that mending it counts.
            if Path(frame.filename).parent == self._path.parent:
                self._helpers.setdefault(f"own_tools_{id(self)}.{frame.filename}", Path(frame.filename))
        lines = [frame.lineno for frame in frames if frame.filename == str(self._path)]
        if isinstance(error, TimeoutError) and not lines:
            return OwnToolsError("slow_import", source=self.label, seconds=IMPORT_SECONDS)
        place = f"{self.label}:{lines[-1] if lines else getattr(error, 'lineno', None) or 1}"
        if isinstance(error, ModuleNotFoundError):
            return OwnToolsError("no_library", source=place, name=error.name, python=sys.executable)
        return OwnToolsError(
            "import_failed", source=place, detail=shortened(f"{type(error).__name__}: {error}", 400)
        )
