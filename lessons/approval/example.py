"""Approval: a write waits for a person, and a key makes retry safe."""

import os
import time
from datetime import date, timedelta

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from langgraph.types import Command, interrupt

from toolcall_lab.loops.approval import safe, write_tools
from toolcall_lab.loops.history import waiting_calls
from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import run_listed, whole
from toolcall_lab.loops.results import result_for
from tools.book_room import book_room
from tools.context import context_of
from tools.pocket import BOOKINGS, reserve_room


def ask(graph: Graph, question: str, config: RunnableConfig) -> str:
    start = {"messages": [HumanMessage(question)]}
    state = graph.invoke(start, config)
    while pauses := state.get("__interrupt__"):
        pause, call = pauses[0], pauses[0].value
        typed = input(f"{call['name']} {call['args']}? [y/N] ")
        # Anything but a clear yes is a no.
        kind = "approve" if typed.lower() == "y" else "reject"
        decision = {pause.id: {"type": kind}}
        state = graph.invoke(Command(resume=decision), config)
    return str(state["messages"][-1].text)


@tool
def book_slowly(town: str, night: date, config: RunnableConfig) -> str:
    """Book one room for one night."""
    booked = book_room.invoke({"town": town, "night": night}, config)
    time.sleep(3)  # The room is booked. Only the confirmation is late.
    return str(booked)


@tool
def book_for_trip(
    town: str, night: date, config: RunnableConfig
) -> str:
    """Book the room for one night of this trip."""
    key = f"{config['configurable']['trip']}/{night}"
    booking = {"town": town, "night": night, "booking_key": key}
    return str(book_room.invoke(booking, config))


@safe
@tool
def list_bookings(config: RunnableConfig) -> str:
    """List the rooms that are booked."""
    context = context_of(config)
    rows = [f"{row.reference}, {row.night}" for row in context.ledger]
    return context.pick(
        en=f"Bookings: {'; '.join(rows) or 'none'}.",
        ko=f"예약 내역: {'; '.join(rows) or '없음'}",
    )


def ask_first(model: ChatOpenAI, tools: list[BaseTool]) -> Graph:
    """The idea in short. `ApprovalLoop` adds the record of writes."""
    bound = model.bind_tools(tools)

    def call_model(state: MessagesState) -> MessagesState:
        return {"messages": [whole(bound.invoke(state["messages"]))]}

    def run_one(state: MessagesState) -> MessagesState:
        # A resumed step starts again, so each step takes one call.
        call = waiting_calls(state["messages"])[0]
        is_write = call["name"] in write_tools(tools)
        if is_write and interrupt(call)["type"] != "approve":
            return {
                "messages": [result_for(call, "rejected", "Rejected.")]
            }
        return {"messages": [run_listed(call, tools)]}

    def after_tools(state: MessagesState) -> str:
        return "tools" if waiting_calls(state["messages"]) else "model"

    graph = StateGraph(MessagesState)
    graph.add_node("model", call_model)
    graph.add_node("tools", run_one)
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", tools_condition)
    graph.add_conditional_edges("tools", after_tools)
    saved = graph.compile(InMemorySaver())
    return saved.with_config(recursion_limit=20)


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    graph = ask_first(model, [reserve_room])
    night = date.today() + timedelta(days=7)
    question = f"Book Namhae for {night}, with booking_key TRIP-42."
    # The second attempt knows nothing of the first, as after a crash.
    for attempt in ("first", "retry"):
        settings = {"thread_id": attempt}
        try:
            print(ask(graph, question, {"configurable": settings}))
        except GraphRecursionError:
            print("Stopped without an answer: too many steps.")
        print("Rooms booked:", len(BOOKINGS))


if __name__ == "__main__":
    main()
