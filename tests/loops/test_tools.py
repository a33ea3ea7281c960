"""Every ordinary kind of LangChain tool works in a copied loop, and is checked first."""

import asyncio
import operator
import sys
from typing import Annotated

import pytest
from langchain.agents import AgentState
from langchain.agents.middleware import ToolRetryMiddleware
from langchain.tools import ToolRuntime
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, StructuredTool, Tool, ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.support.runs import run_async
from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.loops.limits import Budget

ASK = {"messages": [("user", "Go.")]}
COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


class Notes(AgentState):
    notes: Annotated[list[int], operator.add]


@tool
async def awaited(n: int) -> str:
    """Async."""
    await asyncio.sleep(0)
    return f"got {n}"


@tool
def with_runtime(n: int, runtime: ToolRuntime) -> str:
    """Reads the state."""
    assert runtime.tool_call_id
    return f"got {n}" if runtime.state["messages"][0].text == "Go." else "no state"


@tool(response_format="content_and_artifact")
def with_artifact(n: int) -> tuple[str, dict]:
    """Returns rows too."""
    return f"got {n}", {"rows": [n]}


@tool
def with_command(n: int, runtime: ToolRuntime) -> Command:
    """Changes the state."""
    return Command(
        update={"notes": [n], "messages": [ToolMessage(f"got {n}", tool_call_id=runtime.tool_call_id)]}
    )


class Subclass(BaseTool):
    name: str = "subclass"
    description: str = "A class."

    def _run(self, n: int) -> str:
        return f"got {n}"


class AsyncSubclass(Subclass):
    def _run(self, n: int) -> str:
        raise NotImplementedError

    async def _arun(self, n: int) -> str:
        return f"got {n}"


def from_schema(schema):
    return StructuredTool(
        name="listed",
        description="As MCP gives.",
        args_schema=schema,
        func=lambda n: [{"type": "text", "text": f"got {n}"}],
    )


KINDS = [awaited, with_runtime, with_artifact, with_command, Subclass(), AsyncSubclass(), from_schema(COUNT)]


def results_in(state):
    return [message for message in state["messages"] if message.type == "tool"]


@pytest.mark.parametrize("use_async", [False, True])
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_each_kind_of_tool_runs_only_with_fitting_arguments(copied, kind, use_async):
    calls = [(kind.name, given) for given in ({"n": 1}, {}, {"n": "x"}, {"n": 1, "m": 1}, {"n": 2})]
    graph = copied([safe(kind)], "", calls, state_schema=Notes).compile()
    state = run_async(graph.ainvoke(ASK)) if use_async else graph.invoke(ASK)
    results = sorted(results_in(state), key=lambda result: result.tool_call_id)
    assert [each.response_metadata["outcome"] for each in results] == ["ok", *["invalid_arguments"] * 3, "ok"]
    assert [results[0].content, results[-1].content] == ["got 1", "got 2"]
    assert state["notes"] == ([1, 2] if kind is with_command else [])
    assert results[0].artifact == ({"rows": [1]} if kind is with_artifact else None)


def test_an_async_tool_runs_on_the_callers_event_loop_and_many_calls_do_not_block_it(copied):
    @safe
    @tool
    async def which_loop() -> str:
        """Names its loop."""
        return str(await asyncio.to_thread(id, asyncio.get_running_loop()))

    async def ask():
        state = await copied([which_loop], "", [("which_loop", {})] * 40).compile().ainvoke(ASK)
        return {result.text for result in results_in(state)}, str(id(asyncio.get_running_loop()))

    seen, own = run_async(ask())
    assert seen == {own}


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize(
    ("fault", "told"),
    [("exit", "The tool failed"), ("secret", "(KeyError)"), ("worded", "Try later"), ("slow", "too long")],
)
def test_a_fault_becomes_a_result(copied, fault, told, is_async):
    async def fail() -> str:
        if fault == "slow":
            await asyncio.sleep(2)
        if fault == "exit":
            sys.exit()
        raise ToolException("Try later") if fault == "worded" else KeyError("hunter2")

    def fail_sync() -> str:
        return asyncio.run(fail())

    failing = safe(tool("fail", description="Fails.")(fail if is_async else fail_sync))
    budget = Budget(tool_seconds=0.1 if fault == "slow" else 15)
    [result] = results_in(copied([failing], "", [("fail", {})], budget=budget).compile().invoke(ASK))
    assert result.status == "error"
    assert told in result.text
    assert "hunter2" not in result.text


@pytest.mark.parametrize("decision", ["approve", "reject"])
def test_a_tool_with_no_mark_waits(copied, decision):
    ran = []
    unmarked = StructuredTool(
        name="wipe", description="Wipe.", args_schema=COUNT, func=lambda n: ran.append(n)
    )
    graph = copied([unmarked], "", [("wipe", {"n": 1})]).compile(InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    [pause] = graph.invoke(ASK, config)["__interrupt__"]
    assert ran == []
    graph.invoke(Command(resume={pause.id: {"type": decision}}), config)
    assert ran == ([1] if decision == "approve" else [])


@pytest.mark.parametrize("loop", ["prebuilt"])
def test_other_middleware_gets_its_turn(copied):
    attempts = []

    @safe
    @tool
    def flaky() -> str:
        """Works the second time."""
        attempts.append(1)
        return ["worked"][2 - len(attempts)]

    agent = copied([flaky], "", [("flaky", {})], middleware=[ToolRetryMiddleware(initial_delay=0)])
    assert [result.text for result in results_in(agent.compile().invoke(ASK))] == ["worked"]


def test_a_schema_that_cannot_be_checked_refuses_and_fetches_nothing(serve):
    server = serve()
    remote = {"type": "object", "properties": {"n": {"$ref": f"{server.url}/models"}}}
    assert "could not be checked" in argument_problems(from_schema(remote), {"n": 1})[0]
    assert server.listings == []


def test_a_schema_may_allow_further_names_or_be_a_single_string():
    assert argument_problems(from_schema(COUNT | {"additionalProperties": True}), {"n": 1, "m": 2}) == []
    assert argument_problems(Tool("old", str.upper, "One string."), {"__arg1": "a"}) == []
