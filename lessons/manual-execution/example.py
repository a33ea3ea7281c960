"""Manual execution: run each call, and send its result back by ID."""

import os
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import (
    AnyMessage,
    HumanMessage,
    ToolCall,
    ToolMessage,
)
from langchain_openai import ChatOpenAI
from langgraph.types import interrupt
from pydantic import ValidationError

from toolcall_lab.loops.guards import last_reply, run_call
from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.plain import PlainLoop, whole
from tools.errors import NotFound
from tools.pocket import calculate_due_date, lookup_order_status

TOOLS = {
    "lookup_order_status": lookup_order_status,
    "calculate_due_date": calculate_due_date,
}


def execute(call: ToolCall) -> ToolMessage:
    # 1. Check the name.
    if call["name"] not in TOOLS:
        text = "There is no such tool."
    else:
        try:
            # 2. Check the arguments. 3. Run the function.
            text = TOOLS[call["name"]].invoke(call["args"])
        except (ValidationError, NotFound) as error:
            text = str(error)
    # 4. Attach the call's ID, to an error too.
    return ToolMessage(text, tool_call_id=call["id"])


def one_round(
    model: BaseChatModel,
    question: str,
) -> list[AnyMessage]:
    bound = model.bind_tools(list(TOOLS.values()))
    history: list[AnyMessage] = [HumanMessage(question)]
    reply = whole(bound.invoke(history))  # Model call 1
    history.append(reply)
    if reply.tool_calls:
        history += [execute(call) for call in reply.tool_calls]
        history.append(bound.invoke(history))  # Model call 2
    return history


class YouExecute(ManualLoop):
    def run_tools(self, state: State) -> Any:
        """Pause, so that a person can choose each result's ID."""
        chosen = interrupt({"type": "attach_ids"})["ids"]
        reply = last_reply(state["messages"])
        results = []
        for call in reply.tool_calls:
            result = run_call(call, reply, self.tools, self.budget)
            if call_id := chosen[call["id"]]:
                assert isinstance(result, ToolMessage)
                result.tool_call_id = call_id
                results.append(result)
        return {"messages": results}


class Checked(PlainLoop):
    """Each of its replies goes through `whole`."""


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    question = "Where is ORD-1002, and what date is 7 days from now?"
    history = one_round(model, question)
    for message in history:
        message.pretty_print()
    if getattr(history[-1], "tool_calls", None):
        print("The model wants another round. That takes a loop.")


if __name__ == "__main__":
    main()
