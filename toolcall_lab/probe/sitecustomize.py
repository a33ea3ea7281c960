"""Sees a tool's function entered. Python imports this at start-up, because its folder is on PYTHONPATH.

Each entry and each return is one line of JSON in the file that TOOLCALL_LAB_RAN names. The file beside it,
with `.tools` added, names the tools that requests have offered, and grows with every reply. A drill names
its one tool in a variable, and may leave a word for us in `.order` once the model has asked for it.
"""

from __future__ import annotations

import os
import sys
from time import perf_counter, time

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
MAX_LINE, MAX_TEXT, MAX_ITEMS, MAX_DEPTH, MAX_LOG = 100_000, 20_000, 1_000, 8, 2**26
MAX_SEARCHES = 10
MAX_MISSES = 100  # A function that is entered so often, and is no tool, is let be until new tools come.
NEVER = float("-inf")
SHOWN_AS_TEXT = "datetime", "decimal", "uuid", "pathlib"  # To print any other object could run any code.
PAUSES = {(3, 10): (b"V", b"H"), (3, 11): (b"V", None)}  # YIELD_VALUE here, or YIELD_FROM next.


class Probe:
    def __init__(self, only: str, *, wide: bool) -> None:
        self.only, self.wide = only, wide
        self.tools: dict[str, list[str]] = {only: []} if only else {}  # With their parameters.
        self.names = {only.replace("-", "_"): only}
        self.heard = 0  # The size of `.tools`.
        self.registered: dict[CodeType, str] = {}
        self.searched_at: set[CodeType] = set()
        self.misses: dict[int | str, float] = {}
        self.running: dict[int, tuple[int, str, float, int]] = {}  # By the frame's ID.
        self.is_waiting = sys.version_info < (3, 12)
        self.slot: int | None = None

    def start(self) -> None:
        def on_audit(event: str, given: tuple[Any, ...]) -> None:  # A method would cost twice as much.
            if event in FIRST_SIGNS_OF_WORK:
                self.on_work(event, given)

        sys.addaudithook(on_audit)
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
            if not self.could_be_body(code):
                return monitoring.DISABLE
            if self.entered(sys._getframe(1)):
                monitoring.set_local_events(slot, code, events.PY_RETURN)
            return None

        def on_end(code: CodeType, offset: int, value: object) -> None:
            if self.running:
                self.left(sys._getframe(1))

        events = monitoring.events
        self.slot = slot = next(slot for slot in (4, 3, 2, 1, 0) if monitoring.get_tool(slot) is None)
        monitoring.use_tool_id(slot, "toolcall-lab")
        monitoring.register_callback(slot, events.PY_START, on_start)
        monitoring.register_callback(slot, events.PY_RETURN, on_end)
        monitoring.register_callback(slot, events.PY_UNWIND, on_end)
        monitoring.set_events(slot, events.PY_START | events.PY_UNWIND)

    def trace(self) -> None:
        """Before Python 3.12. A tracer costs less, but a debugger or coverage may hold that place."""
        import threading

        self.is_waiting = False
        is_free, running = sys.gettrace() is None, self.running
        toolless: set[object] = set()  # Modules, because to read a frame's code is slow: it is audited.

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            if event == "call":
                if (file := frame.f_globals.get("__file__")) in toolless:
                    return None
                code = frame.f_code
                if self.misses.get(code.co_name, 0) >= MAX_MISSES:
                    return None
                if self.could_be_body(code):
                    if is_first_entry(frame) and self.entered(frame) and is_free:
                        frame.f_trace_lines = False
                        return on_event
                elif file == code.co_filename and not (is_users(code) or has_a_tool_class(frame.f_globals)):
                    toolless.add(file)
            elif event == "return" and id(frame) in running and not is_pausing(frame):
                self.left(frame)
            return None

        if is_free:
            threading.settrace(on_event)
            sys.settrace(on_event)
        else:
            threading.setprofile(on_event)
            sys.setprofile(on_event)

    def on_work(self, event: str, given: tuple[Any, ...]) -> None:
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
        name = code.co_name
        if name in self.names and is_users(code):
            return True
        if name.startswith("<") or self.misses.get(key_of(code), 0) >= MAX_MISSES:
            return False
        if is_users(code):
            return self.wide or name in METHODS
        return self.wide and name in METHODS and not code.co_filename.startswith(STANDARD)

    def learn_tools(self) -> None:
        path = f"{os.environ[LOG]}.tools"
        if os.stat(path).st_size <= (start := self.heard):
            return
        import json

        with open(path, "rb") as file:
            file.seek(start)
            lines = file.read().split(b"\n")[:-1]
        for news in map(json.loads, filter(None, lines)):
            self.tools = self.tools | {name: news[name] for name in news if self.only in ("", name)}
            self.names = {name.replace("-", "_"): name for name in self.tools}
            self.misses, self.searched_at = {}, set()
            if self.slot is not None and not self.only:
                sys.monitoring.restart_events()  # type: ignore[attr-defined]
        self.heard = start + sum(map(len, lines)) + len(lines)  # Last, for the sake of other threads.

    def tool_at(self, frame: FrameType) -> str | None:
        code = frame.f_code
        if code.co_name in METHODS:
            tool = frame.f_locals.get("self")
            name, fields = getattr(tool, "name", None), fields_of(tool)
            # A framework's wrapper gives way to the user's function that it holds.
            is_wrapper = not is_users(code) and any(code_of(fields.get(each)) for each in HOLDERS)
            return name if type(name) is str and name in self.tools and not is_wrapper else None
        if code.co_name in self.names:
            return self.names[code.co_name]
        # A drill's tool may be registered late, so look again at the next few functions.
        searches = MAX_SEARCHES * (not self.registered) if self.only else 1
        may_search = self.wide and len(self.searched_at) < searches and code not in self.searched_at
        if may_search and (order() is not None if self.only else self.tools):
            self.registered = registered_as(set(self.tools) if self.only else without_a_function(self.names))
            self.searched_at.add(code)
            self.misses.update(dict.fromkeys(map(key_of, self.registered), NEVER))
        return self.registered.get(code)

    def entered(self, frame: FrameType) -> bool:
        try:
            asked = self.report_entry(frame)
        except Exception:  # Whatever goes wrong here, the program must not hear of it.
            return False
        if asked == "raise":
            raise RuntimeError("The drill made this tool fail.")
        return asked is not None

    def report_entry(self, frame: FrameType) -> str | None:
        """The drill's word, if this is a tool."""
        code, key = id(frame.f_code), key_of(frame.f_code)
        self.misses[key] = self.misses.get(key, 0) + 1
        self.running.pop(id(frame), None)
        self.learn_tools()
        if not (tool := self.tool_at(frame)):
            return None
        self.misses[key] = NEVER
        caller = frame.f_back
        while caller and self.running.get(id(caller), (0,))[0] != id(caller.f_code):
            caller = caller.f_back
        # What a tool calls is part of it, unless a model has replied since, as to an agent inside the tool.
        if caller and (self.only or self.running[id(caller)][3] == self.heard):
            return None
        asked, run = (self.only and order()) or "", os.urandom(6).hex()
        entry = {"run": run, "tool": tool, "at": time(), "inside": bool(caller), "raised": asked == "raise"}
        entry["function"] = f"{frame.f_code.co_filename}:{frame.f_code.co_firstlineno}"
        entry["outputs"] = output_tools() if asked == "outputs" else []
        report({**entry, "arguments": shown(arguments_of(frame), self.tools[tool])})
        self.running[id(frame)] = code, run, perf_counter(), self.heard
        return asked

    def left(self, frame: FrameType) -> None:
        if (entry := self.running.pop(id(frame), None)) and entry[0] == id(frame.f_code):
            report({"run": entry[1], "seconds": perf_counter() - entry[2]})


def key_of(code: CodeType) -> int | str:
    """A code's hash is slow, and `id` is audited."""
    return id(code) if code.co_name in METHODS else code.co_name


def is_users(code: CodeType) -> bool:
    path = code.co_filename
    return not (path.startswith(STANDARD) or LIBRARY_FOLDERS[0] in path or LIBRARY_FOLDERS[1] in path)


def is_first_entry(frame: FrameType) -> bool:
    """A tracer also hears of a coroutine each time that it resumes."""
    if sys.version_info < (3, 11):
        return frame.f_lasti < 0
    resume_at_start = b"\x97\x00"
    return frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2] == resume_at_start


def is_pausing(frame: FrameType) -> bool:
    """And of each `await` or `yield`, as if it were a return."""
    code, at = frame.f_code.co_code, frame.f_lasti
    here, following = PAUSES[sys.version_info[:2]]
    return code[at : at + 1] == here or code[at + 2 : at + 3] == following


def has_a_tool_class(module: dict[str, Any]) -> bool:
    is_loading = fields_of(module.get("__spec__")).get("_initializing")
    classes = [each for each in list(module.values()) if issubclass(type(each), type)]
    own = [vars(each) for each in classes if vars(each).get("__module__") == module.get("__name__")]
    has_one = any(name in fields for fields in own for name in METHODS)
    return bool(is_loading or has_one) and not str(module["__file__"]).startswith(STANDARD)


def arguments_of(frame: FrameType) -> dict[str, object]:
    code, values = frame.f_code, frame.f_locals
    count = code.co_argcount + code.co_kwonlyargcount
    has_rest, has_keywords = bool(code.co_flags & 0x04), bool(code.co_flags & 0x08)
    names = code.co_varnames[: count + has_rest]
    named = {name: values[name] for name in names if name in values and name != "self"}
    return {**named, **values[code.co_varnames[count + has_rest]]} if has_keywords else named


def shown(got: dict[str, Any], parameters: list[str]) -> dict[str, object]:
    """What the model was never offered, such as a context, may be private. Only its type is told."""
    if not got.keys() & parameters:
        for value in got.values():  # One dict or object may hold them all.
            fields = value if type(value) is dict else fields_of(value)
            if fields.keys() & parameters:
                return shown(fields, parameters)
        return {name: plain(value, 0) for name, value in got.items()}
    return {
        name: plain(value, MAX_DEPTH if name in parameters else -isinstance(value, str))
        for name, value in got.items()
    }


def plain(value: Any, depth: int) -> object:
    """As JSON. What JSON has no form for stands in angle brackets."""
    kind = type(value)
    is_number = kind in (int, float) and abs(value) < 1e300
    if value is None or kind is bool or is_number or (kind is str and depth >= 0 and len(value) <= MAX_TEXT):
        return value
    if depth < 0:
        return f"<{kind.__name__}>"
    if kind.__module__.partition(".")[0] in SHOWN_AS_TEXT:
        return f"<{kind.__name__} {value}>"
    fields = value if kind is dict else fields_of(value)
    if "_value_" in fields:  # A member of an enum.
        return f"<{kind.__name__} {plain(fields['_value_'], 0)}>"
    if depth and kind in (list, tuple) and len(value) <= MAX_ITEMS:
        return [plain(each, depth - 1) for each in value]
    is_record = kind is dict or hasattr(kind, "__pydantic_fields__") or hasattr(kind, "__dataclass_fields__")
    if depth and is_record and len(fields) <= MAX_ITEMS:
        return {name: plain(each, depth - 1) for name, each in fields.items()}
    return f"<{kind.__name__}>"


def without_a_function(names: dict[str, str]) -> set[str]:
    """Far quicker than the search that it often saves."""
    import gc

    function = type(plain)
    codes = [each.__code__ for each in gc.get_objects() if type(each) is function]
    return set(names.values()) - {names[c.co_name] for c in codes if c.co_name in names and is_users(c)}


def registered_as(tools: set[str]) -> dict[CodeType, str]:
    """The function behind a tool of another name. Two in tables may be a check and the tool: take neither."""
    import gc

    held: dict[str, set[CodeType | None]] = {tool: set() for tool in tools}
    listed: dict[str, set[CodeType | None]] = {tool: set() for tool in tools}
    for each in gc.get_objects() if tools else ():
        if type(each) is dict:
            for tool in each.keys() & tools:
                listed[tool].add(code_of(each.get(tool)))
            fields = each
        else:
            fields = fields_of(each)
        if type(tool := fields.get("name")) is str and tool in tools:
            held[tool] |= {code_of(fields.get(name) or getattr(each, name, None)) for name in HOLDERS}
        if issubclass(type(each), type) and type(tool := vars(each).get("name")) is str and tool in tools:
            methods = {code_of(vars(each).get(name)) for name in ("execute", "run", "call", "__call__")}
            listed[tool] |= methods
    found = []
    for tool in tools:
        in_objects, in_tables = ({code for code in codes[tool] if code} for codes in (held, listed))
        found += [(code, tool) for code in in_objects or (in_tables if len(in_tables) == 1 else ())]
    codes = [code for code, _ in found]
    return {code: tool for code, tool in found if codes.count(code) == 1}  # A dispatcher serves several.


def fields_of(thing: object) -> dict[str, Any]:
    try:
        fields = object.__getattribute__(thing, "__dict__")
    except Exception:
        return {}
    return fields if type(fields) is dict else {}


def code_of(function: Any) -> CodeType | None:
    if type(function).__name__ not in ("function", "method"):
        return None
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    if code and code.co_freevars and code.co_flags & 0x0C and not code.co_argcount:
        # It passes anything on, so it is a wrapper, and may check the arguments first.
        inner = {
            code_of(cell.cell_contents) for cell in function.__closure__ if cell.cell_contents is not function
        }
        return (inner - {None}).pop() if len(inner - {None}) == 1 else None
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
        if len(line := json.dumps({"probe": 1, **entry}, skipkeys=True)) > MAX_LINE:
            line = json.dumps({"probe": 1, **entry, "arguments": {}})
        with open(os.environ[LOG], "ab", buffering=0) as file:
            if file.tell() < MAX_LOG:
                file.write(f"{line}\n".encode())
    except Exception:  # The lab has gone, and the program lives on.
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
    if os.environ.get(TOOL) or os.environ.get(WIDE):
        Probe(os.environ.get(TOOL, ""), wide=bool(os.environ.get(WIDE))).start()


if __name__ == "sitecustomize":
    if KEPT in os.environ:
        keep_the_stand_ins()
    start()
    make_way()
