# Right solutions in many styles. Both graders must pass each one.
define-a-tool:
  args_schema: |
    from typing import Literal
    from langchain.tools import tool
    from pydantic import BaseModel, Field
    class Quote(BaseModel):
        boxes: int = Field(..., gt=0, lt=21, description="Boxes")
        speed: Literal["standard", "express"] = Field("standard", description="Speed")
    @tool(args_schema=Quote)
    def quote_shipping(boxes, speed="standard"):
        """Price."""
        per_box = 9 if speed == "express" else 4
        return f"${boxes * per_box}"
  plain_enum: |
    import enum
    from typing import Annotated
    import pydantic
    from langchain_core import tools
    class Speed(enum.Enum):
        STANDARD = "standard"
        EXPRESS = "express"
    @tools.tool
    def quote_shipping(boxes: Annotated[int, pydantic.Field(ge=1, le=20, description="Boxes")],
                       speed: Annotated[Speed, pydantic.Field(description="Speed")] = Speed.STANDARD):
        """Price."""
        return f"${boxes * (9 if speed is Speed.EXPRESS else 4)}"
  str_enum_auto: |
    from enum import StrEnum, auto
    from langchain_core.tools import tool
    from pydantic import BaseModel, Field
    class Speed(StrEnum):
        STANDARD = auto()
        EXPRESS = auto()
    RATES = {Speed.STANDARD: 4, Speed.EXPRESS: 9}
    class Input(BaseModel):
        boxes: int = Field(ge=1, le=20, description="Boxes")
        speed: Speed = Field(default=Speed.STANDARD, description="Speed")
    @tool("quote_shipping", args_schema=Input)
    def quote_shipping(boxes: int, speed: Speed = Speed.STANDARD) -> str:
        """Price."""
        return f"${boxes * RATES[speed.value]}"
  aliases: |
    from __future__ import annotations
    import typing as t
    from langchain_core.tools import tool
    from pydantic import Field
    MOST = 20
    Boxes = t.Annotated[int, Field(ge=1, le=MOST, description=f"1 to {MOST}")]
    Speed: t.TypeAlias = t.Annotated[t.Literal["standard", "express"], Field(description="Speed")]
    @tool
    def quote_shipping(boxes: Boxes, speed: Speed = "standard") -> str:
        """Price."""
        per_box = 9 if speed == "express" else 4
        return f"${boxes * per_box}"
  conint_and_docstring: |
    from typing import Literal
    from langchain_core.tools import tool
    from pydantic import conint
    @tool(parse_docstring=True)
    def quote_shipping(boxes: conint(ge=1, le=20), speed: Literal["standard", "express"] = "standard") -> str:
        """Price.

        Args:
            boxes: How many.
            speed: How fast.
        """
        per_box = 9 if speed == "express" else 4
        return f"${boxes * per_box}"
bind-tools:
  generator: |
    def pairs(reply):
        for call in reply.tool_calls:
            yield call["name"], call["args"]
    def read_reply(reply):
        calls = list(pairs(reply))
        return {"calls": calls, "answer": None if calls else reply.text}
  named_tuple: |
    from typing import Any, NamedTuple, TypedDict
    class Call(NamedTuple):
        name: str
        args: dict[str, Any]
    class Read(TypedDict, total=False):
        calls: list[Call]
        answer: str | None
    def read_reply(reply: "AIMessage") -> Read:
        calls = [Call(c["name"], c.get("args", {})) for c in reply.tool_calls]
        return Read(calls=calls, answer=reply.content if len(calls) == 0 else None)
  dataclass: |
    import dataclasses
    @dataclasses.dataclass
    class Read:
        calls: list = dataclasses.field(default_factory=list)
        answer: str | None = None
        @classmethod
        def of(cls, reply):
            return cls([(c["name"], c["args"]) for c in reply.tool_calls], None if reply.tool_calls else reply.content)
    def read_reply(reply):
        return dataclasses.asdict(Read.of(reply))
  match_and_main: |
    from langchain_core.messages import AIMessage
    def read_reply(reply):
        match reply:
            case AIMessage(tool_calls=[]):
                return dict(calls=[], answer=reply.content)
            case _:
                return dict(calls=[(c["name"], c["args"]) for c in reply.tool_calls], answer=None)
    if __name__ == "__main__":
        print(read_reply(AIMessage(input())))
  ordered_dict: |
    from collections import OrderedDict
    from pprint import pprint
    def read_reply(reply):
        pprint(reply.additional_kwargs)
        found = OrderedDict(calls=[], answer=reply.content)
        for call in reply.tool_calls + reply.invalid_tool_calls:
            found["calls"].append(tuple(call[key] for key in ("name", "args")))
            found["answer"] = None
        return dict(found)
manual-execution:
  type_checking: |
    from __future__ import annotations
    from typing import TYPE_CHECKING, cast
    from langchain_core.messages import ToolMessage
    if TYPE_CHECKING:
        from collections.abc import MutableMapping
        from langchain_core.runnables import Runnable
    def run_calls(reply, tools: MutableMapping[str, Runnable]) -> list[ToolMessage]:
        return [cast(ToolMessage, tools[c["name"]].invoke(input=c, config={})) for c in reply.tool_calls]
  decorator: |
    import functools, logging, time
    import langchain_core.messages as lc
    logging.basicConfig(level=logging.INFO)
    def timed(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            began = time.perf_counter()
            try:
                return function(*args, **kwargs)
            finally:
                logging.debug("took %s", time.perf_counter() - began)
        return wrapper
    @timed
    def run_one(call, tools):
        return lc.ToolMessage(content=tools[call["name"]].run(call["args"]), tool_call_id=call["id"])
    def run_calls(reply, tools):
        return list(map(functools.partial(run_one, tools=tools), reply.tool_calls))
  executor_class: |
    from abc import ABC, abstractmethod
    from langchain_core.messages import ToolMessage
    class Base(ABC):
        def __init__(self, tools):
            self._tools = tools
        @abstractmethod
        def run(self, call): ...
    class Executor(Base):
        def __init__(self, tools):
            super().__init__(dict(tools))
        @property
        def names(self):
            return sorted(self._tools)
        @staticmethod
        def wrap(call, text):
            return ToolMessage(str(text), tool_call_id=call["id"])
        def run(self, call):
            assert call["name"] in self.names
            return self.wrap(call, self._tools[call["name"]].invoke(call["args"]))
    def run_calls(reply, tools):
        results = []
        append = results.append
        for call in reply.tool_calls:
            append(Executor(tools).run(call))
        return results
  tool_exception: |
    from langchain_core.messages import ToolMessage
    from langchain_core.tools import ToolException
    def run_calls(reply, tools):
        results = []
        for call in getattr(reply, "tool_calls", None) or []:
            try:
                text = tools.get(call["name"]).invoke(call["args"])
            except (ToolException, ConnectionError) as error:
                text = repr(error)
            results += [ToolMessage(text, tool_call_id=call["id"])]
        return results
  thread_pool: |
    from concurrent.futures import ThreadPoolExecutor
    def run_calls(reply, tools):
        with ThreadPoolExecutor(max_workers=4) as pool:
            futures = [pool.submit(tools[c["name"]].invoke, c) for c in reply.tool_calls]
        return [future.result() for future in futures]
  model_copy: |
    from langchain_core.messages.tool import ToolCall, ToolMessage
    def run_calls(reply, tools):
        blank = ToolMessage("", tool_call_id="")
        return [blank.model_copy(update={"content": tools[c["name"]].func(**c["args"]), "tool_call_id": c["id"]}) for c in map(ToolCall, reply.tool_calls)]
build-the-graph:
  operator_add: |
    import operator
    from typing import Annotated, TypedDict
    from langchain_core.messages import AnyMessage
    from langgraph.constants import END
    class State(TypedDict):
        messages: Annotated[list[AnyMessage], operator.add]
    merge = operator.add
    def route(state: State):
        *_, last = state["messages"]
        return "tools" if getattr(last, "tool_calls", None) else END
  langgraphs_own: |
    from langgraph.graph.message import add_messages
    from langgraph.prebuilt import tools_condition
    def merge(old, new):
        return add_messages(old, new)
    route = tools_condition
  no_imports_of_ours: |
    from itertools import chain
    def merge(old, new):
        return list(chain(old, new))
    def route(state):
        return "tools" if next(reversed(state["messages"])).tool_calls else "__end__"
  copies: |
    import copy
    from langgraph import graph
    def merge(old, new):
        merged = copy.copy(old)
        merged.extend(new)
        return merged
    def route(state):
        return {True: "tools", False: graph.END}[bool(state.get("messages")[-1].tool_calls)]
prebuilt-agent:
  keyword_input: |
    import itertools
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import HumanMessage
    def run_agent(model: BaseChatModel, tools, question):
        messages = [HumanMessage(content=question)]
        for _ in itertools.count():
            reply = model.bind_tools(tools=[*tools.values()], tool_choice="auto").invoke(input=messages)
            messages = messages + [reply] + [tools[c["name"]].invoke(input=c) for c in reply.tool_calls]
            if not reply.tool_calls:
                break
        return messages
  dict_messages: |
    def run_agent(model, tools, question):
        messages = [{"role": "user", "content": question}]
        while (reply := model.invoke(messages)).tool_calls:
            messages.append(reply)
            for call in reply.tool_calls:
                text = tools[call["name"]].invoke(call["args"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
        return [*messages, reply]
  exception_with_fields: |
    from langchain_core.messages import HumanMessage
    class AgentError(Exception):
        """Base."""
    class Done(AgentError):
        def __init__(self, messages):
            super().__init__(f"{len(messages)} messages")
            self.messages = messages
    def step(model, tools, messages):
        reply = model.invoke(messages)
        if not reply.tool_calls:
            raise Done([*messages, reply]) from None
        return [*messages, reply, *(tools[c["name"]].invoke(c) for c in reply.tool_calls)]
    def run_agent(model, tools, question):
        messages = [HumanMessage(question)]
        try:
            while True:
                messages = step(model, tools, messages)
        except ValueError:
            raise
        except AgentError as done:
            return done.messages
  recursion: |
    import warnings
    def run_agent(model, tools, question, history=None):
        history = history or [("user", question)]
        reply = model.invoke(history, config={"tags": ["x"]})
        results = [tools[c["name"]].invoke(c) for c in reply.tool_calls]
        if len(history) > 3:
            warnings.warn("A long run", stacklevel=2)
        return run_agent(model, tools, question, [*history, reply, *results]) if results else [*history, reply]
tool-errors:
  logger_exception: |
    from langchain_core.messages import ToolMessage
    from tools.errors import Denied, NotFound
    def error(call, text):
        return ToolMessage(text, tool_call_id=call["id"], status="error")
    import logging, traceback
    log = logging.getLogger("guard")
    def guard(call, tools):
        if (tool := tools.get(call["name"])) is None:
            return error(call, "Use: %s" % ", ".join(sorted(tools)))
        try:
            return tool.invoke(call)
        except (NotFound, Denied) as problem:
            return error(call, f"{type(problem).__name__}: {problem}")
        except Exception:
            log.exception("Tool %s failed: %s", call["name"], traceback.format_exc(), exc_info=True)
            return error(call, f"{call['name']} failed.")
  outcome_attribute: |
    from langchain_core.messages import ToolMessage
    from tools.errors import Denied, NotFound
    def error(call, text):
        return ToolMessage(text, tool_call_id=call["id"], status="error")
    def guard(call, tools):
        try:
            tool = tools[call["name"]]
        except KeyError:
            return error(call, f"Choose from {list(tools)}")
        try:
            result = tool.invoke(call)
        except BaseException as problem:
            return error(call, str(problem) if hasattr(problem, "outcome") else "It failed.")
        else:
            return result
  own_exception: |
    from langchain_core.messages import ToolMessage
    from tools.errors import Denied, NotFound
    def error(call, text):
        return ToolMessage(text, tool_call_id=call["id"], status="error")
    class UnknownTool(LookupError):
        def __str__(self):
            return "Try " + self.args[0]
    SAFE = (UnknownTool, NotFound, Denied)
    def guard(call, tools):
        try:
            if call["name"] not in tools.keys():
                raise UnknownTool(" or ".join(tools))
            return tools[call["name"]].invoke(call)
        except SAFE as problem:
            return error(call, f"{problem}")
        except:
            return error(call, "It failed.")
  suppress: |
    from langchain_core.messages import ToolMessage
    from tools.errors import Denied, NotFound
    def error(call, text):
        return ToolMessage(text, tool_call_id=call["id"], status="error")
    from contextlib import suppress
    def guard(call, tools):
        if call["name"] not in tools:
            return error(call, ", ".join(map(repr, tools)))
        with suppress(Exception):
            try:
                return tools[call["name"]].invoke(call)
            except (NotFound, Denied) as problem:
                return error(call, *problem.args)
        return error(call, "It failed.")
  match_on_class: |
    from langchain_core.messages import ToolMessage
    from tools.errors import Denied, NotFound
    def error(call, text):
        return ToolMessage(text, tool_call_id=call["id"], status="error")
    import sys
    def guard(call, tools):
        if not call["name"] in tools:
            return error(call, str([t.name for t in tools.values()]))
        try:
            return tools[call["name"]].invoke(call)
        except Exception as problem:
            match problem:
                case NotFound() | Denied():
                    return error(call, str(problem))
            print(repr(problem), file=sys.stderr)
            return error(call, "It failed.")
several-tools:
  regex: |
    import re
    from langchain_core.messages import ToolMessage
    def may_run(call, messages):
        if call["name"] != "get_weather":
            return True
        town = (call.get("args") or {}).get("town")
        results = filter(lambda m: isinstance(m, ToolMessage), messages)
        return bool(town) and any(
            re.search(rf"\b{re.escape(town)}\b", str(m.content), re.IGNORECASE)
            for m in results if (m.name, m.status) == ("search_travel_info", "success"))
  set_of_words: |
    import string
    from operator import attrgetter
    def may_run(call, messages):
        found = [m for m in messages if m.type == "tool" and attrgetter("name", "status")(m) == ("search_travel_info", "success")]
        words = {word.strip(string.punctuation) for m in found for word in map(str.lower, m.text.split())}
        return call["name"] != "get_weather" or call["args"]["town"].lower() in words
  yield_from: |
    def texts(messages):
        yield from (m.content for m in messages if getattr(m, "status", "") == "success" and m.name == "search_travel_info")
    def may_run(call, messages):
        match call:
            case {"name": "get_weather", "args": {"town": str(town)}} if town:
                return any(town in text for text in texts(messages))
            case {"name": "get_weather"}:
                return False
        return True
  filter_messages: |
    from langchain_core.messages import ToolMessage, filter_messages
    def may_run(call, messages):
        if call["name"] not in {"get_weather"}:
            return True
        found = filter_messages(messages, include_types=[ToolMessage])
        town = call["args"]["town"].casefold()
        return town != "" and any(town in m.content.casefold() for m in found if m.name == "search_travel_info" and m.status != "error")
limits:
  str_enum: |
    from enum import Enum
    from typing import Optional, Sequence
    from langchain_core.messages import AIMessage, BaseMessage
    class Ending(str, Enum):
        ANSWERED = "answered"
        LIMIT = "limit"
    def ending(messages: Sequence[BaseMessage], max_replies: int) -> Optional[Ending]:
        if not messages[-1].tool_calls:
            return Ending.ANSWERED
        return Ending.LIMIT if len([m for m in messages if type(m) is AIMessage]) >= max_replies else None
  count_of: |
    from operator import attrgetter, countOf
    def ending(messages, max_replies):
        if messages[-1].tool_calls == []:
            return "answered"
        if countOf(map(attrgetter("type"), messages), "ai") >= max_replies:
            return "limit"
  reduce: |
    from functools import reduce
    from typing import Final, Literal
    Ending = Literal["answered", "limit"] | None
    LIMIT: Final = "limit"
    def ending(messages, max_replies) -> Ending:
        replies = reduce(lambda n, m: n + (m.__class__.__name__ == "AIMessage"), messages, 0)
        return "answered" if not messages[-1].tool_calls else LIMIT if replies >= max_replies else None
  sentinel: |
    MISSING = object()
    def ending(messages, max_replies):
        replies = [m for m in messages if getattr(m, "tool_calls", MISSING) is not MISSING]
        if not replies[-1].tool_calls:
            return "answered"
        del replies[: max_replies - 1]
        return "limit" if replies else None
  module_alias: |
    from langchain_core import messages as lc
    def ending(messages, max_replies):
        replies = list(filter(lambda m: isinstance(m, (lc.AIMessage, lc.AIMessageChunk)), messages))
        if len(replies[-1].tool_calls) < 1:
            return "answered"
        return None if len(replies) < max_replies else "limit"
approval:
  next_default: |
    from tools import errors
    def book(call, ledger):
        args = call["args"]
        row = next((r for r in ledger if r["args"]["booking_key"] == args["booking_key"]), None)
        if row is None:
            ledger.append(row := dict(number=len(ledger) + 1, args={**args}))
        if row["args"] != args:
            raise errors.Denied
        return row["number"]
  subclass_of_denied: |
    import json
    from tools.errors import Denied
    class KeyReused(Denied):
        def __init__(self, key):
            super().__init__(f"{key!r} is taken")
    def book(call, ledger):
        args, by_key = call["args"], {r["args"]["booking_key"]: r for r in ledger}
        try:
            row = by_key[args["booking_key"]]
        except KeyError:
            ledger.append({"number": len(ledger) + 1, "args": args})
            return len(ledger)
        if json.dumps(row["args"], sort_keys=True) != json.dumps(args, sort_keys=True):
            raise KeyReused(args["booking_key"])
        return row["number"]
  its_own_denied: |
    class Denied(Exception):
        pass
    def book(call, ledger):
        for number, row in enumerate(ledger, 1):
            if row["args"] == call["args"]:
                break
            if row["args"]["booking_key"] == call["args"]["booking_key"]:
                raise Denied("Taken", row)
        else:
            number = len(ledger) + 1
            ledger.append({"number": number, "args": call["args"].copy()})
        return number
  lock: |
    import threading
    from tools.errors import Denied
    LOCK = threading.Lock()
    def book(call, ledger):
        with LOCK:
            same = [r for r in ledger if r["args"]["booking_key"] == call["args"]["booking_key"]]
            if same and same[0]["args"] != call["args"]:
                raise Denied("Taken")
            if not same:
                ledger += [{"number": len(ledger) + 1, "args": call["args"]}]
            return (same or ledger)[-1]["number"]
memory:
  tuples: |
    def chat(model, threads, thread_id, question):
        history = [*threads.get(thread_id, ()), ("user", question)]
        reply = model.invoke(input=history)
        threads[thread_id] = [*history, ("assistant", reply.content)]
        return reply.text
  deque: |
    from collections import deque
    from uuid import uuid4
    from langchain.messages import HumanMessage
    def chat(model, threads, thread_id, question):
        if thread_id not in threads:
            threads[thread_id] = deque()
        threads[thread_id].append(HumanMessage(question, id=str(uuid4())))
        threads[thread_id].append(model.invoke(list(threads[thread_id])))
        return threads[thread_id][-1].content
  protocol: |
    from typing import Protocol, TypeVar
    from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
    from langgraph.graph import add_messages
    T = TypeVar("T")
    Threads = dict[str, list[BaseMessage]]
    class Model(Protocol):
        def invoke(self, messages: list[BaseMessage]) -> AIMessage: ...
    def chat(model: Model, threads: Threads, thread_id: str, question: str) -> str:
        history = add_messages(threads.pop(thread_id, []), HumanMessage(question))
        threads.update({thread_id: add_messages(history, reply := model.invoke(history))})
        return str(reply.content)
  star_import: |
    from langchain_core.messages import *
    def chat(model, threads, thread_id, question):
        history = threads.setdefault(thread_id, [])
        history += [HumanMessage(question)]
        history += [AIMessage(model.invoke(history[:]).content)]
        return history[-1].content
  system_free_class: |
    from dataclasses import dataclass, field
    from langchain_core.messages import HumanMessage
    @dataclass(slots=True)
    class Thread:
        messages: list = field(default_factory=list)
        def ask(self, model, question):
            self.messages.append(HumanMessage(question))
            self.messages.append(reply := model.invoke(self.messages.copy()))
            return reply.content
    def chat(model, threads, thread_id, question):
        return threads.setdefault(thread_id, Thread()).ask(model, question)
mcp:
  tasks: |
    import asyncio
    from langchain_core.messages import ToolMessage
    async def run_calls(calls, tools):
        tasks = [asyncio.create_task(tools[c["name"]].ainvoke(c)) for c in calls]
        results = []
        for call, task in zip(calls, tasks):
            try:
                results.append(await task)
            except RuntimeError as error:
                results.append(ToolMessage(type(error).__name__, tool_call_id=call["id"], status="error"))
        return results
  task_group: |
    import asyncio
    from langchain_core.messages import ToolMessage
    async def run_calls(calls, tools):
        async def one(call):
            try:
                return await tools[call["name"]].ainvoke(call)
            except Exception:
                return ToolMessage("Failed", tool_call_id=call["id"], status="error")
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(one(call)) for call in calls]
        return [task.result() for task in tasks]
trust:
  match: |
    from tools.errors import NotFound
    def order_status(args, user, orders):
        match orders.get(args["order_id"]):
            case {"customer": owner, "status": status} if owner == user:
                return status
        raise NotFound(f"No order {args['order_id']}")
three-formats:
  enum_lookup: |
    from enum import Enum
    class Format(Enum):
        CHAT = "chat"
        RESPONSES = "responses"
        ANTHROPIC = "anthropic"
    def to_history(results, format):
        match Format(format):
            case Format.CHAT:
                return [dict(role="tool", tool_call_id=i, content=t) for i, t in results]
            case Format.RESPONSES:
                return [dict(type="function_call_output", call_id=i, output=t) for i, t in results]
        return [dict(role="user", content=[dict(type="tool_result", tool_use_id=i, content=t) for i, t in results])]
