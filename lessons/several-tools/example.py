"""Several tools: a prompt steers their order, and code enforces it."""

import os
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Literal

from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AnyMessage, HumanMessage
from langchain_openai import ChatOpenAI

from toolcall_lab.loops.guards import last_reply, result_for, run_call
from toolcall_lab.loops.limits import Budget, LimitReached
from toolcall_lab.loops.manual import ManualLoop, State
from tools.context import ToolContext
from tools.get_weather import get_weather
from tools.search_travel_info import search_travel_info
from tools.travel_index import open_travel_index


class SearchFirst(ManualLoop):
    def run_tools(self, state: State) -> State:
        searched = any(
            m.name == "search_travel_info" and m.status == "success"
            for m in state["messages"]
            if m.type == "tool"
        )
        reply = last_reply(state["messages"])
        results: list[AnyMessage] = []
        for call in reply.tool_calls:
            if call["name"] == "get_weather" and not searched:
                advice = "Find towns with search_travel_info first."
                result = result_for(call, "denied", advice)
            else:
                result = run_call(call, reply, self.tools, self.budget)
            results.append(result)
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
        "No rule": ManualLoop(model, tools, plain, Budget()),
        "In the prompt": ManualLoop(model, tools, steered, Budget()),
        "In the code": SearchFirst(model, tools, plain, Budget()),
    }.items():
        print(f"\n{label}")
        start = {"messages": [HumanMessage(question)]}
        try:
            for message in loop.compile().invoke(start)["messages"]:
                print(" ", message.name or message.type, message.text)
        except LimitReached as stop:
            print(f"  {stop}")


if __name__ == "__main__":
    main()
