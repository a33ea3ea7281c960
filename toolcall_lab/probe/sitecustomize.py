"""Sees a tool's function entered. Python imports this at start-up, because its folder is on PYTHONPATH.

Each entry is one line of JSON in the file that TOOLCALL_LAB_RAN names. The file beside it, with `.order`
added, appears once the model has asked for the tool, and may hold a word for us.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

HERE = os.path.dirname(__file__)
LOG, TOOL, WIDE, STARTED = (f"TOOLCALL_LAB_{name}" for name in ("RAN", "TOOL", "WIDE", "PROBED"))
KEPT = "TOOLCALL_LAB_KEPT"  # It names the variables that keep the agent from real models.
METHODS = "_run", "_arun", "forward"  # The body of a tool that is a class, in LangChain and smolagents.
HOLDERS = "func", "coroutine", "function", "fn", "__wrapped__"  # Where a framework's tool keeps its function.
LIBRARY_FOLDERS = "site-packages", "dist-packages"
STANDARD = os.path.dirname(os.__file__) + os.sep, "<frozen", HERE + os.sep
FIRST_SIGNS_OF_WORK = {"socket.connect", "subprocess.Popen", "os.fork"}
MAX_LINE, MAX_SEARCHES = 100_000, 10


class Probe:
    def __init__(self, tool: str, *, wide: bool) -> None:
        self.tool, self.wide = tool, wide
        self.names = {tool.replace("-", "_"), *METHODS}
        self.registered: set[CodeType] = set()
        self.searched_at: set[CodeType] = set()
        self.is_waiting = sys.version_info < (3, 12)

    def start(self) -> None:
        sys.addaudithook(self.on_audit)
        if sys.version_info >= (3, 12):
            self.monitor()
        # Tracing slows imports, so it waits. But a child process may do nothing except run the tool.
        elif os.environ.get(STARTED) or order() is not None:
            self.trace()
        else:
            self.trace_before_any_thread()
        os.environ[STARTED] = "1"

    def trace_before_any_thread(self) -> None:
        """No thread can set another's tracer, and starting one raises no audit event."""
        import threading

        start_thread = threading._start_new_thread  # type: ignore[attr-defined]

        def traced(*given: Any) -> Any:
            if self.is_waiting:
                self.trace()
            return start_thread(*given)

        threading._start_new_thread = traced  # type: ignore[attr-defined]

    def monitor(self) -> None:
        monitoring = sys.monitoring  # type: ignore[attr-defined]

        def on_start(code: CodeType, offset: int) -> object:
            if not (self.could_be_body(code) or (self.wide and is_users(code))):
                return monitoring.DISABLE
            self.entered(sys._getframe(1))
            return None

        slot = next(slot for slot in (4, 3, 2, 1, 0) if monitoring.get_tool(slot) is None)
        monitoring.use_tool_id(slot, "toolcall-lab")
        monitoring.register_callback(slot, monitoring.events.PY_START, on_start)
        monitoring.set_events(slot, monitoring.events.PY_START)

    def trace(self) -> None:
        """Before Python 3.12. A tracer costs less, but a debugger or coverage may hold that place."""
        import threading

        self.is_waiting = False
        names, wide = self.names, self.wide

        def on_call(frame: FrameType, event: str, argument: object) -> None:
            if (wide or frame.f_code.co_name in names) and event == "call" and is_first_entry(frame):
                self.entered(frame)

        if sys.gettrace() is None:
            threading.settrace(on_call)
            sys.settrace(on_call)
        else:
            threading.setprofile(on_call)
            sys.setprofile(on_call)

    def on_audit(self, event: str, given: tuple[Any, ...]) -> None:
        if event not in FIRST_SIGNS_OF_WORK:
            return
        if self.is_waiting:
            self.trace()
        # An MCP client starts its server with a short list of variables.
        if event == "subprocess.Popen" and isinstance(variables := given[3], dict):
            variables.update(
                {
                    name: os.environ[name]
                    for name in (LOG, TOOL, WIDE, STARTED, *kept_names())
                    if name in os.environ
                }
            )
            if HERE not in (path := variables.get("PYTHONPATH", "")):
                variables["PYTHONPATH"] = os.pathsep.join(filter(None, [HERE, path]))

    def could_be_body(self, code: CodeType) -> bool:
        return code.co_name in self.names and (is_users(code) or (self.wide and code.co_name in METHODS))

    def is_body(self, frame: FrameType) -> bool:
        code = frame.f_code
        if self.could_be_body(code):
            return code.co_name not in METHODS or getattr(frame.f_locals.get("self"), "name", "") == self.tool
        # The tool may be registered late, so look again at the next few functions.
        may_search = self.wide and not self.registered and len(self.searched_at) < MAX_SEARCHES
        if may_search and code not in self.searched_at and is_users(code) and order() is not None:
            self.searched_at.add(code)
            self.registered = registered_as(self.tool)
        return code in self.registered

    def entered(self, frame: FrameType) -> None:
        if not self.is_body(frame):
            return
        caller = frame.f_back
        while caller and not self.is_body(caller):
            caller = caller.f_back
        if caller:  # A wrapper of the same name has been counted.
            return
        asked = order()
        outputs = output_tools() if asked == "outputs" else []
        report({"probe": 1, "arguments": arguments_of(frame), "raised": asked == "raise", "outputs": outputs})
        if asked == "raise":
            raise RuntimeError("The drill made this tool fail.")


def is_users(code: CodeType) -> bool:
    path = code.co_filename
    return not (path.startswith(STANDARD) or LIBRARY_FOLDERS[0] in path or LIBRARY_FOLDERS[1] in path)


def is_first_entry(frame: FrameType) -> bool:
    """A tracer also hears of a coroutine each time that it resumes."""
    if sys.version_info < (3, 11):
        return frame.f_lasti < 0
    resume_at_start = b"\x97\x00"
    return frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2] == resume_at_start


def arguments_of(frame: FrameType) -> dict[str, object]:
    code, values = frame.f_code, frame.f_locals
    count = code.co_argcount + code.co_kwonlyargcount
    has_rest, has_keywords = bool(code.co_flags & 0x04), bool(code.co_flags & 0x08)
    names = code.co_varnames[: count + has_rest]
    named = {name: values[name] for name in names if name in values and name != "self"}
    return {**named, **values[code.co_varnames[count + has_rest]]} if has_keywords else named


def registered_as(tool: str) -> set[CodeType]:
    """The function behind a tool of another name. Two in tables may be a check and the tool: take neither."""
    import gc

    held, listed = set(), set()
    for each in gc.get_objects():
        if type(each) is dict:
            listed.add(code_of(each.get(tool)))
            fields = each
        else:
            fields = fields_of(each)
        if type(fields.get("name")) is str and fields["name"] == tool:
            held |= {code_of(fields.get(name) or getattr(each, name, None)) for name in HOLDERS}
    in_objects, in_tables = ({code for code in found if code} for found in (held, listed))
    return in_objects or (in_tables if len(in_tables) == 1 else set())


def fields_of(thing: object) -> dict[str, Any]:
    try:
        fields = object.__getattribute__(thing, "__dict__")
    except Exception:
        return {}
    return fields if type(fields) is dict else {}


def code_of(function: Any) -> CodeType | None:
    if type(function).__name__ not in ("function", "method"):
        return None
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return code if code and is_users(code) and code.co_name != "<lambda>" else None


def output_tools() -> list[str]:
    """LangChain names an output tool after its schema, so only its own objects tell it from a real one."""
    import gc

    binding = getattr(sys.modules.get("langchain.agents.structured_output"), "OutputToolBinding", None)
    return [each.tool.name for each in gc.get_referrers(binding) if type(each) is binding] if binding else []


def order() -> str | None:
    try:
        with open(f"{os.environ[LOG]}.order", encoding="utf-8") as file:
            return file.read()
    except (OSError, KeyError):
        return None


def report(entry: dict[str, object]) -> None:
    import json

    try:
        line = json.dumps(entry, default=lambda value: f"<{type(value).__name__}>", skipkeys=True)
    except (ValueError, RecursionError):
        line = ""
    if not 0 < len(line) <= MAX_LINE:
        line = json.dumps({**entry, "arguments": {}})
    try:
        with open(os.environ[LOG], "ab", buffering=0) as file:
            file.write(f"{line}\n".encode())
    except (OSError, KeyError):  # The drill is over, and the program lives on.
        pass


def kept_names() -> list[str]:
    return [KEPT, *os.environ.get(KEPT, "").split()]


def keep_the_stand_ins() -> None:
    """`load_dotenv(override=True)` would put the real addresses and keys back."""
    kept, set_variable = set(kept_names()), type(os.environ).__setitem__

    def unless_kept(variables: Any, name: str, value: str) -> None:
        if not (name in kept and sys._getframe(1).f_globals.get("__package__") == "dotenv"):
            set_variable(variables, name, value)

    type(os.environ).__setitem__ = unless_kept  # type: ignore[method-assign]


def make_way() -> None:
    """Import the `sitecustomize` that this one hides, if there is one."""
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", ours)


def start() -> None:
    if os.environ.get(TOOL):
        Probe(os.environ[TOOL], wide=bool(os.environ.get(WIDE))).start()


if __name__ == "sitecustomize":
    keep_the_stand_ins()
    start()
    make_way()
