"""Several tools: a prompt steers their order, and code enforces it."""

import os
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any, Literal

from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AnyMessage, HumanMessage, ToolCall
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState

from toolcall_lab.loops.guards import last_reply, run_call
from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.plain import PlainLoop, run_listed
from toolcall_lab.loops.results import as_update, result_for, translated
from tools.context import ToolContext
from tools.pocket import get_weather, search_travel_info
from tools.travel_index import open_travel_index

ADVICE = "Find towns with search_travel_info first."


def too_early(call: ToolCall, history: list[AnyMessage]) -> bool:
    return call["name"] == "get_weather" and not any(
        m.name == "search_travel_info" and m.status == "success"
        for m in history
        if m.type == "tool"
    )


class SearchFirst(ManualLoop):
    def run_tools(self, state: State) -> Any:
        reply = last_reply(state["messages"])
        return as_update(
            [
                result_for(call, "denied", translated(ADVICE))
                if too_early(call, state["messages"])
                else run_call(call, reply, self.tools, self.budget)
                for call in reply.tool_calls
            ]
        )


class PlainSearchFirst(PlainLoop):
    def run_tools(self, state: MessagesState) -> MessagesState:
        results: list[AnyMessage] = [
            result_for(call, "denied", translated(ADVICE))
            if too_early(call, state["messages"])
            else run_listed(call, self.tools)
            for call in last_reply(state["messages"]).tool_calls
        ]
        return {"messages": results}


def open_index_twice(
    between: Literal["nothing", "restart", "new_embedder"],
) -> str:
    """Open a scratch index, let something happen, and open it again."""
    with TemporaryDirectory() as scratch:
        folder, embedder = Path(scratch, "index"), None
        first = open_travel_index(ToolContext(index_dir=folder))
        if between == "restart":
            # A copy is on disk but not in memory, as after a restart.
            folder = copytree(folder, Path(scratch, "copy"))
        if between == "new_embedder":
            # Any other embedder would do.
            embedder = DeterministicFakeEmbedding(size=8)
        context = ToolContext(index_dir=folder, embeddings=embedder)
        second = open_travel_index(context)
    return f"1. {first.status}\n2. {second.status}"


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    tools = [get_weather, search_travel_info]
    plain = "You work at a travel desk in Korea."
    steered = f"{plain} Search for towns before you check any weather."
    question = "Which seaside town has good weather?"
    for label, loop in {
        "No rule": PlainLoop(model, tools, plain),
        "In the prompt": PlainLoop(model, tools, steered),
        "In the code": PlainSearchFirst(model, tools, plain),
    }.items():
        print(f"\n{label}")
        start = {"messages": [HumanMessage(question)]}
        try:
            for message in loop.compile().invoke(start)["messages"]:
                print(" ", message.name or message.type, message.text)
        except GraphRecursionError:
            print("  Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
