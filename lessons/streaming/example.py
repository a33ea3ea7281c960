"""Streaming: show the text at once, and run nothing until the end."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    HumanMessage,
    SystemMessage,
)
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState

from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import PlainLoop, whole
from toolcall_lab.loops.stops import stop_reason
from tools.pocket import calculate_due_date, lookup_order_status

Show = Callable[[str], object]


def read_reply(chunks: Iterable[Any], show: Show) -> AIMessage:
    reply = AIMessageChunk(content="")
    for chunk in chunks:
        show(chunk.text)
        reply += chunk  # Joins fragments by index.
    if not stop_reason(reply):
        raise SystemExit("Dropped. Nothing ran.")
    # `tool_calls` holds guesses. Test what came.
    for call in reply.tool_call_chunks:
        try:
            json.loads(call["args"] or "{}")
        except ValueError:
            raise SystemExit("Not whole.") from None
    return whole(reply)


def read_eagerly(chunks: Iterable[Any]) -> AIMessage:
    """The mistake: go on once there are arguments."""
    reply = AIMessageChunk(content="")
    for chunk in chunks:
        reply += chunk
        if any(c["args"] for c in reply.tool_calls):
            break
    return reply


class Streaming(PlainLoop):
    def call_model(self, state: MessagesState) -> MessagesState:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        chunks = self.model.bind_tools(self.tools).stream(sent)
        return {"messages": [self.read(chunks)]}

    def read(self, chunks: Iterable[Any]) -> AIMessage:
        # In a graph, whoever streams the graph shows the text.
        return read_reply(chunks, show=lambda text: None)


class Eager(Streaming):
    def read(self, chunks: Iterable[Any]) -> AIMessage:
        return read_eagerly(chunks)


def follow(graph: Graph, question: str) -> Iterator[str]:
    for part in graph.stream(
        {"messages": [HumanMessage(question)]},
        stream_mode=["messages", "updates"],
        version="v2",
    ):
        data: Any = part["data"]
        if part["type"] == "messages":
            chunk, about = data
            if about["langgraph_node"] == "model":
                yield chunk.text
        elif "tools" in data:
            for result in data["tools"]["messages"]:
                yield f"\n[{result.text}]\n"


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    show = partial(print, end="", flush=True)
    tools = [lookup_order_status, calculate_due_date]
    question = "Where is ORD-1002, and what date is 300 days from now?"
    reply = read_reply(model.bind_tools(tools).stream(question), show)
    print(f"\nThe model asks for: {reply.tool_calls}\n")
    loop = Streaming(model, tools, "Use the tools. Never guess.")
    try:
        for text in follow(loop.compile(), question):
            show(text)
    except GraphRecursionError:
        show("\nStopped without an answer: too many steps.")
    print()


if __name__ == "__main__":
    main()
