"""Limits: a run that is stopped, and a fix for what stopped it."""

import os
from datetime import timedelta
from typing import Annotated

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from pydantic import Field

from toolcall_lab.loops.limits import Budget, LimitReached
from toolcall_lab.loops.manual import Graph, ManualLoop
from tools.calculate_due_date import calculate_due_date
from tools.context import context_of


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


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    prompt = "Use the tool for every date. Never count days yourself."
    question = "What date is 500 days from now?"
    # One model call can ask for a tool, but cannot also answer.
    for date_tool, budget in (
        (calculate_due_date, Budget(model_calls=1)),
        (calculate_due_date, Budget(model_calls=4)),
        (calculate_far_date, Budget(model_calls=4)),
    ):
        graph = ManualLoop(model, [date_tool], prompt, budget).compile()
        print(f"{date_tool.name}, model_calls={budget.model_calls}")
        print(f"  {ask(graph, question)}")


if __name__ == "__main__":
    main()
