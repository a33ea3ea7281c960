"""Limits: the same run with too small a budget, and with enough."""

import os
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import MessagesState
from pydantic import Field

from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.limits import Budget, LimitReached
from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import PlainLoop
from tools.context import context_of
from tools.pocket import calculate_due_date


def ask(graph: Graph, question: str) -> str:
    try:
        state = graph.invoke({"messages": [HumanMessage(question)]})
    except LimitReached as stop:
        # Say that it stopped. The last message is no answer.
        return str(stop)
    return f"Answer: {state['messages'][-1].text}"


@tool
def calculate_far_date(
    days_after: Annotated[int, Field(ge=0, le=3650)],
    config: RunnableConfig,
) -> str:
    """Calculate the date up to 3650 days after today."""
    return str(context_of(config).today + timedelta(days_after))


safe(calculate_far_date)


@dataclass
class LimitedLoop(PlainLoop):
    budget: Budget

    def call_model(self, state: MessagesState) -> MessagesState:
        self.budget.check(state["messages"])
        started = time.monotonic()
        update = super().call_model(state)
        notes = update["messages"][0].response_metadata
        notes["seconds"] = time.monotonic() - started
        return update


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    prompt = "Use the tool for every date. Never count days yourself."
    question = "What date is 50 days from now?"
    # One model call can ask for a tool, but cannot also answer.
    for budget in (Budget(model_calls=1), Budget(model_calls=4)):
        loop = LimitedLoop(model, [calculate_due_date], prompt, budget)
        print(f"model_calls={budget.model_calls}")
        print(f"  {ask(loop.compile(), question)}")


if __name__ == "__main__":
    main()
