"""What a loop in the sandbox calls out to: the real client, on the drill's model, and the real tools."""

import json
import time
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType
from typing import Any, cast

import httpx2
from langchain_core.messages import BaseMessage, messages_from_dict
from langchain_core.tools import StructuredTool
from pydantic import ValidationError

from toolcall_lab.drill.model import DrillModel, Plan
from toolcall_lab.formats.chat import openai_client
from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.text import say
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.sightings import Sightings
from toolcall_lab.watch.tool_runs import ToolRuns
from tools import pocket

TOOLS = cast(list[StructuredTool], [pocket.lookup_order_status, pocket.cancel_order])
ERROR_FACTS = "code", "message", "status_code"
OPTIONS = {"tool_choice", "parallel_tool_calls", "strict"}  # Others could steer the client itself.

Methods = dict[str, Callable[..., Any]]


class LoopHost:
    def __init__(self, model: DrillModel, plan: Plan, sightings: Sightings, result: str = "") -> None:
        """`result` takes the place of what the tool returns."""
        self._result = result
        self._model, self._sightings, self._tool_runs = model, sightings, ToolRuns(sightings)
        self.conversations = Conversations("scripted", Secrets([]), tool_runs=self._tool_runs)
        client = httpx2.Client(transport=httpx2.MockTransport(self._exchange), trust_env=False)
        self._client = openai_client("script", {"http_client": client}, streaming=True)
        self._tools: dict[str, StructuredTool] = {}
        self._methods = Methods({"model.invoke": self._call_model})
        # The orders are this run's own, so that a loop which cancels one changes nothing for others.
        orders = pocket.ORDERS | {"ORD-1002": say("drill.order", plan.language)}
        for tool in TOOLS:
            body = FunctionType(cast(FunctionType, tool.func).__code__, vars(pocket) | {"ORDERS": orders})
            func = partial(self._enter, body) if tool.name == plan.tool else body
            self._tools[tool.name] = mine = tool.model_copy(update={"func": _plain_function(func)})
            describe = partial(_described, tool.name)
            methods: Methods = {"invoke": mine.invoke, "run": mine.run, "func": func, "describe": describe}
            self._methods |= {f"{tool.name}.{name}": method for name, method in methods.items()}

    def answer(self, asked: str) -> str:
        """Our end of `_on_the_server` in sandbox/shims/project.py."""
        try:
            method, arguments = json.loads(asked, object_hook=_revived)
            value = self._methods[method](*arguments)
        except Exception as error:
            facts = {name: getattr(error, name) for name in ERROR_FACTS if hasattr(error, name)}
            facts |= {"errors": error.errors()} if isinstance(error, ValidationError) else {}
            return json.dumps([[k.__name__ for k in type(error).__mro__], str(error), facts], default=str)
        is_message = isinstance(value, BaseMessage)
        return json.dumps([[type(value).__name__], value.model_dump(), {}] if is_message else [[], value, {}])

    def _call_model(self, messages: Any, names: list[str], options: dict[str, Any]) -> BaseMessage:
        if others := options.keys() - OPTIONS:
            raise NotImplementedError(f"Monty's model takes no {', '.join(sorted(others))}")
        tools = [self._tools[name] for name in names]
        return (self._client.bind_tools(tools, **options) if tools else self._client).invoke(messages)

    def _exchange(self, request: httpx2.Request) -> httpx2.Response:
        passage, response = self._tool_runs.passage(), self._model.respond(request)
        passage.answered_at = passage.asked_at
        answer = response.status_code, [response.read()]
        path = request.url.path
        self.conversations.observe(path, request.content, "", lambda: answer, passage=passage).join()
        return response

    def _enter(self, body: FunctionType, order_id: Any) -> Any:
        """Reports as the probe does from inside another Python."""
        log, began = self._sightings.log, time.time()
        must_fail = log.with_suffix(".order").read_text() == "raise" if self._model.turns else False
        run = {"probe": 1, "run": str(self._sightings.count())}
        facts = {"function": body.__name__, "at": began, "inside": False, "raised": must_fail, "outputs": []}
        with log.open("a", encoding="utf-8") as file:
            entry = {"tool": body.__name__, "arguments": {"order_id": order_id}}
            print(json.dumps(run | facts | entry, default=str), file=file)
            try:
                if must_fail:
                    raise RuntimeError("The drill made this tool fail.")
                return self._result or body(order_id)
            finally:
                print(json.dumps(run | {"seconds": time.time() - began}), file=file)


@cache
def _described(name: str) -> tuple[str, dict[str, Any]]:
    return next((tool.description, tool.args) for tool in TOOLS if tool.name == name)


def _plain_function(call: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """LangChain reads the function's hints, which a partial does not have."""
    return lambda order_id: call(order_id)


def _revived(fields: dict[str, Any]) -> Any:
    return messages_from_dict([fields["_message"]])[0] if "_message" in fields else fields
