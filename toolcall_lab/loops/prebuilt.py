"""The same loop from `create_agent`, with the same guards as middleware."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    ModelRequest,
    ModelResponse,
    ToolCallRequest,
    hook_config,
)
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool
from langgraph.types import Checkpointer, Command

from toolcall_lab.loops.approval import Gate, write_tools
from toolcall_lab.loops.guards import Invoke, last_reply, run_call
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.replies import ReplyGuard
from toolcall_lab.loops.threads import off_the_loop, wait_for

Handler = Callable[[Any], Any]  # The next middleware, or the call itself.


@dataclass
class PrebuiltAgent:
    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str
    budget: Budget
    state_schema: type[Any] | None = None
    middleware: Sequence[AgentMiddleware[Any, Any]] = ()

    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        added = [t for m in self.middleware for t in getattr(m, "tools", ())]
        gate = Gate([*self.tools, *added], self.budget)
        middleware = [Guards(gate), *self.middleware]
        if write_tools(gate.tools):
            # Approvals is innermost, so that no middleware can retry a write.
            middleware = [InTurn(gate), *middleware, Approvals(gate)]
        return create_agent(
            self.model,
            self.tools,
            system_prompt=self.system_prompt,
            middleware=middleware,
            state_schema=self.state_schema,
            checkpointer=checkpointer,
        )


@dataclass
class AroundTools(AgentMiddleware[Any, Any]):
    gate: Gate

    async def awrap_tool_call(self, request: Any, handler: Handler) -> Any:
        return await awaited(self.wrap_tool_call, request, handler)


class Guards(AroundTools):
    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Handler
    ) -> ModelResponse[Any]:
        self.gate.budget.check(request.state["messages"])
        whole = request.override(messages=self.gate.history(request.messages))
        with ReplyGuard() as guard:
            response: ModelResponse[Any] = handler(whole)
        guard.check(last_reply(response.result))
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Handler) -> Any:
        call, gate = request.tool_call, self.gate
        if gate.is_write(call):
            return handler(request)  # It needs approval first.
        reply = last_reply(request.state["messages"])
        invoke = through(handler, request)
        return run_call(call, reply, gate.tools, gate.budget, invoke)

    async def awrap_model_call(self, request: Any, handler: Handler) -> Any:
        return await awaited(self.wrap_model_call, request, handler)


class InTurn(AroundTools):
    """`create_agent` starts all calls at once. Send back those not yet due."""

    def wrap_tool_call(self, request: ToolCallRequest, handler: Handler) -> Any:
        due = self.gate.due(request.state["messages"])
        if request.tool_call["id"] in [call["id"] for call in due]:
            return handler(request)
        return Command(goto="InTurn.before_model")

    @hook_config(can_jump_to=["tools"])
    def before_model(self, state: Any, runtime: Any) -> Any:
        is_question = state["messages"][-1].type == "human"
        if self.gate.due(state["messages"]) and not is_question:
            return {"jump_to": "tools"}
        return None


class Approvals(AroundTools):
    def wrap_tool_call(self, request: ToolCallRequest, handler: Handler) -> Any:
        call, messages = request.tool_call, request.state["messages"]
        if not self.gate.is_write(call):
            return handler(request)
        return self.gate.write(call, messages, through(handler, request))


def through(handler: Handler, request: ToolCallRequest) -> Invoke:
    return lambda tool, call: handler(
        request.override(tool=tool, tool_call=call)
    )


async def awaited(
    wrap: Callable[..., Any], request: Any, handler: Handler
) -> Any:
    """The same guard under `ainvoke`."""
    return await off_the_loop(
        lambda: wrap(request, lambda changed: wait_for(handler(changed)))
    )
