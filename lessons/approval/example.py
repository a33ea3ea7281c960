"""Approval: a write waits for a person, and a key makes retry safe."""

import os
import time
from datetime import date, timedelta

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.limits import Budget, LimitReached
from toolcall_lab.loops.manual import Graph
from tools.book_room import book_room
from tools.context import ToolContext, context_of


def ask(graph: Graph, question: str, config: RunnableConfig) -> str:
    start = {"messages": [HumanMessage(question)]}
    state = graph.invoke(start, config)
    while pauses := state.get("__interrupt__"):
        call = pauses[0].value
        typed = input(f"{call['name']} {call['args']}? [y/N] ")
        # Anything but a clear yes is a no.
        kind = "approve" if typed.lower() == "y" else "reject"
        state = graph.invoke(Command(resume={"type": kind}), config)
    return str(state["messages"][-1].text)


@tool
def book_slowly(town: str, night: date, config: RunnableConfig) -> str:
    """Book one room for one night."""
    booked = book_room.invoke({"town": town, "night": night}, config)
    time.sleep(3)  # The room is booked. Only the confirmation is late.
    return str(booked)


book_slowly.metadata = {"needs_approval": True}


@tool
def list_bookings(config: RunnableConfig) -> str:
    """List the rooms that are booked."""
    context = context_of(config)
    rows = [f"{row.reference}, {row.night}" for row in context.ledger]
    return context.pick(
        en=f"Bookings: {'; '.join(rows) or 'none'}.",
        ko=f"예약 내역: {'; '.join(rows) or '없음'}",
    )


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    prompt = "Use the user's trip number as the booking_key."
    loop = ApprovalLoop(model, [book_room], prompt, Budget())
    graph = loop.compile(InMemorySaver())
    context = ToolContext()
    night = date.today() + timedelta(days=7)
    question = f"Book a room in Namhae for {night}, for trip TRIP-42."
    # The second attempt knows nothing of the first, as after a crash.
    for attempt in ("first", "retry"):
        settings = {"thread_id": attempt, "tool_context": context}
        try:
            print(ask(graph, question, {"configurable": settings}))
        except LimitReached as stop:
            print(stop)
        print("Rooms booked:", len(context.ledger))


if __name__ == "__main__":
    main()
