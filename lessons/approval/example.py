"""Approval: a write waits for a person, and a key makes retry safe."""

import os
import time
from datetime import date, timedelta

from langchain_core.messages import AnyMessage, HumanMessage, ToolCall
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState
from langgraph.types import Command, interrupt

from toolcall_lab.loops.approval import safe, write_tools
from toolcall_lab.loops.guards import last_reply
from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import PlainLoop, run_listed
from toolcall_lab.loops.results import result_for
from tools.book_room import book_room
from tools.context import context_of
from tools.pocket import BOOKINGS, reserve_room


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


class AskFirst(PlainLoop):
    def run_tools(self, state: MessagesState) -> MessagesState:
        calls = last_reply(state["messages"]).tool_calls
        # A resumed node starts again, so ask before anything runs.
        approved = [self.may_run(call) for call in calls]
        results: list[AnyMessage] = [
            run_listed(call, self.tools)
            if may_run
            else result_for(call, "rejected", "The user said no.")
            for call, may_run in zip(calls, approved, strict=True)
        ]
        return {"messages": results}

    def may_run(self, call: ToolCall) -> bool:
        is_write = call["name"] in write_tools(self.tools)
        return not is_write or interrupt(call)["type"] == "approve"


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    prompt = "Use the user's trip number as the booking_key."
    loop = AskFirst(model, [reserve_room], prompt)
    graph = loop.compile(InMemorySaver())
    night = date.today() + timedelta(days=7)
    question = f"Book a room in Namhae for {night}, for trip TRIP-42."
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
