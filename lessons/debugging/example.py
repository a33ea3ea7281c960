"""Debugging: print a run at the six places where it can go wrong."""

import os

from langchain_core.messages import (
    AnyMessage,
    HumanMessage,
    SystemMessage,
)
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError

from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.plain import PlainLoop
from toolcall_lab.loops.replies import ReplyGuard
from tools.context import context_of
from tools.pocket import ORDERS, lookup_order_status
from tools.tables import read_table


@tool
def find_order(order_id: str, config: RunnableConfig) -> str:
    """Look up the delivery status of one order."""
    orders = read_table(f"{context_of(config).language}/orders.csv")
    # The bug: ORD-1001 is row 0, so this reads the next order.
    row = int(order_id.removeprefix("ORD-")) - 1000
    return f"{order_id}: {orders[row]['status']}"


safe(find_order)


@tool
def check_order(order_id: str) -> str:
    """Look up the delivery status of one order."""
    row = int(order_id.removeprefix("ORD-")) - 1000  # The bug.
    return f"{order_id}: {list(ORDERS.values())[row]}"


class ForcedCall(ManualLoop):
    def call_model(self, state: State) -> State:
        """The first reply to a question must be a tool call."""
        if state["messages"][-1].type != "human":
            return super().call_model(state)
        model = self.model.bind_tools(
            self.tools, tool_choice="required"
        )
        system = SystemMessage(self.system_prompt)
        with ReplyGuard() as guard:
            reply = model.invoke([system, *state["messages"]])
        return {"messages": [guard.check(reply)]}


def trace(loop: PlainLoop, question: str) -> None:
    print("1 input:", question, [each.name for each in loop.tools])
    start = {"messages": [HumanMessage(question)]}
    try:
        for state in loop.compile().stream(start, stream_mode="values"):
            print_step(state["messages"])
    except GraphRecursionError:
        print("6 ending: too many steps")


def print_step(messages: list[AnyMessage]) -> None:
    last = messages[-1]
    if last.type == "ai":
        print("2 model reply:", repr(last.text), last.tool_calls)
        if not last.tool_calls:
            print("6 ending:", last.response_metadata["finish_reason"])
    elif last.type == "tool":
        asked = max(i for i, m in enumerate(messages) if m.type == "ai")
        for result in messages[asked + 1 :]:
            if result.type == "tool":
                print("3 what ran:", result.name, result.tool_call_id)
                print("4 tool result:", result.text)
        print("5 next request:", [m.type for m in messages])


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    prompt = "State nothing that the tool results do not hold."
    for order_tool in (check_order, lookup_order_status):
        print(f"\nWith {order_tool.name}. The order is in transit.")
        loop = PlainLoop(model, [order_tool], prompt)
        trace(loop, "Where is order ORD-1002?")


if __name__ == "__main__":
    main()
