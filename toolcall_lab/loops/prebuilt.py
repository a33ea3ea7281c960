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
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.types import Checkpointer

from toolcall_lab.loops.approval import write_tools
from toolcall_lab.loops.guards import (
    check_call,
    keep_broken_calls,
    last_reply,
    run_call,
)
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import Graph


@dataclass
class PrebuiltAgent:
    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str
    budget: Budget

    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        return create_agent(
            self.model,
            self.tools,
            system_prompt=self.system_prompt,
            middleware=[
                *approvals(self.tools),
                Guards(self.tools, self.budget),
            ],
            checkpointer=checkpointer,
        )


@dataclass
class Guards(AgentMiddleware[Any, Any]):
    listed: Sequence[BaseTool]
    budget: Budget

    def wrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], ModelResponse[Any]],
    ) -> AIMessage:
        self.budget.check(request.messages)
        reply = handler(request).result[-1]
        assert isinstance(reply, AIMessage)
        return keep_broken_calls(reply)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: object
    ) -> ToolMessage:
        reply = last_reply(request.state["messages"])
        return run_call(request.tool_call, reply, self.listed, self.budget)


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
