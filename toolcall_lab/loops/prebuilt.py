"""The same loop from `create_agent`, with the same guards as middleware."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    HumanInTheLoopMiddleware,
    InterruptOnConfig,
    ModelRequest,
    ModelResponse,
    ToolCallRequest,
)
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool
from langgraph.types import Checkpointer

from toolcall_lab.loops.approval import write_tools
from toolcall_lab.loops.guards import check_call, last_reply, run_call
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.replies import ReplyGuard
from toolcall_lab.loops.results import Result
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
        listed = [*self.tools, *added]
        guards = Guards(listed, self.budget)
        return create_agent(
            self.model,
            self.tools,
            system_prompt=self.system_prompt,
            middleware=[*approvals(listed), guards, *self.middleware],
            state_schema=self.state_schema,
            checkpointer=checkpointer,
        )


@dataclass
class Guards(AgentMiddleware[Any, Any]):
    listed: Sequence[BaseTool]
    budget: Budget

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Handler
    ) -> ModelResponse[Any]:
        self.budget.check(request.state["messages"])
        with ReplyGuard() as guard:
            response: ModelResponse[Any] = handler(request)
        guard.check(last_reply(response.result))
        return response

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Handler
    ) -> Result:
        return run_call(
            request.tool_call,
            last_reply(request.state["messages"]),
            self.listed,
            self.budget,
            invoke=lambda tool, _: handler(request.override(tool=tool)),
        )

    async def awrap_model_call(self, request: Any, handler: Handler) -> Any:
        return await awaited(self.wrap_model_call, request, handler)

    async def awrap_tool_call(self, request: Any, handler: Handler) -> Any:
        return await awaited(self.wrap_tool_call, request, handler)


async def awaited(
    wrap: Callable[..., Any], request: Any, handler: Handler
) -> Any:
    """The same guard under `ainvoke`."""
    return await off_the_loop(
        lambda: wrap(request, lambda changed: wait_for(handler(changed)))
    )


def approvals(tools: Sequence[BaseTool]) -> list[AgentMiddleware[Any, Any]]:
    """Pause before each write that could really run."""

    def could_run(request: ToolCallRequest) -> bool:
        reply = last_reply(request.state["messages"])
        return check_call(request.tool_call, reply, tools) is None

    review = InterruptOnConfig(
        allowed_decisions=["approve", "edit", "reject"], when=could_run
    )
    writes: dict[str, Any] = dict.fromkeys(write_tools(tools), review)
    return (
        [HumanInTheLoopMiddleware(writes, interrupt_mode="per_call")]
        if writes
        else []
    )
