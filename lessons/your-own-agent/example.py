"""Your own agent: one way to finish the final project."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic import ValidationError

from toolcall_lab.loops.results import translated
from toolcall_lab.loops.stops import FINISHED
from tools.errors import Denied, NotFound
from tools.pocket import cancel_order, lookup_order_status

READS = {"lookup_order_status"}
TOOLS = {t.name: t for t in (lookup_order_status, cancel_order)}
UNKNOWN = "It may have run. Check before you try again."


def checked(reply: AIMessage) -> AIMessage:
    stop = reply.response_metadata.get("finish_reason")
    if stop not in FINISHED:
        raise SystemExit(f"No answer: the reply was cut off ({stop}).")
    if not (reply.text or reply.tool_calls or reply.invalid_tool_calls):
        raise SystemExit("No answer: the reply was empty.")
    return reply


def calls_in(reply: Any) -> list[Any]:
    return [*reply.tool_calls, *reply.invalid_tool_calls]


def error(call: Any, text: str) -> ToolMessage:
    return ToolMessage(
        text, tool_call_id=call["id"], name=call["name"], status="error"
    )


def result_of(call: Any, tools: dict[str, BaseTool]) -> Any:
    if call["name"] not in tools:
        return error(call, f"There is no such tool: {call['name']}.")
    if not isinstance(call["args"], dict):
        return error(call, "The arguments were not JSON.")
    try:
        return tools[call["name"]].invoke(call)
    except (ValidationError, NotFound, Denied) as problem:
        return error(call, str(problem))
    except Exception:
        return error(call, f"The tool failed. {UNKNOWN}")


def waiting(messages: list[Any]) -> list[Any]:
    done = 0
    while (last := messages[-1 - done]).type == "tool":
        done += 1
    return calls_in(last)[done:] if last.type == "ai" else []


def closed(messages: list[Any]) -> list[Any]:
    """A new question may come while calls still wait."""
    whole = messages[:1]
    for message in messages[1:]:
        if message.type == "human":
            whole += [error(call, UNKNOWN) for call in waiting(whole)]
        whole.append(message)
    return whole


def build_graph(model: BaseChatModel, tools: dict[str, Any]) -> Any:
    bound = model.bind_tools(list(tools.values()))
    claims: dict[Any, object] = {}

    def call_model(state: MessagesState) -> MessagesState:
        reply = bound.invoke(closed(state["messages"]))
        return {"messages": [checked(reply)]}

    def run_one(state: MessagesState) -> MessagesState:
        call = waiting(state["messages"])[0]
        step = state["messages"][-1].id
        if call["name"] in tools.keys() - READS:
            request, mine = {**call, "step": step}, object()
            if interrupt(request) != request:  # A yes repeats it.
                return {"messages": [error(call, "Rejected.")]}
            if claims.setdefault(step, mine) is not mine:
                return {"messages": [error(call, UNKNOWN)]}
        result = result_of(call, tools)
        result.content = translated(result.text)
        return {"messages": [result]}

    def route(state: MessagesState) -> str:
        if waiting(state["messages"]):
            return "tools"
        return "model" if state["messages"][-1].type == "tool" else END

    graph = StateGraph(MessagesState)
    graph.add_node("model", call_model)
    graph.add_node("tools", run_one)
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", route, ["tools", END])
    graph.add_conditional_edges("tools", route, ["tools", "model"])
    return graph.compile(InMemorySaver())


def ask(model: BaseChatModel, question: str) -> str:
    graph = build_graph(model, TOOLS)
    config = {"configurable": {"thread_id": "1"}, "recursion_limit": 40}
    try:
        start = {"messages": [HumanMessage(question)]}
        state = graph.invoke(start, config)
        while pauses := state.get("__interrupt__"):
            call = pauses[0].value
            typed = input(f"{call['name']} {call['args']!r}? [y/N] ")
            decision = call if typed == "y" else "no"
            state = graph.invoke(Command(resume=decision), config)
    except GraphRecursionError:
        raise SystemExit("No answer: too many steps.") from None
    return str(state["messages"][-1].text)


@dataclass
class Finished:
    """The same graph, for the lab's panel."""

    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str

    def compile(self) -> Any:
        return build_graph(self.model, {t.name: t for t in self.tools})


def main() -> None:
    name = os.environ.get("MODEL", "qwen3:1.7b")
    model = ChatOpenAI(model=name, streaming=True, timeout=120)
    question = " ".join(sys.argv[1:]) or "Where is order ORD-1002?"
    print(ask(model, question))


if __name__ == "__main__":
    main()
