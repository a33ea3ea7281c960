"""Define a tool: a plain function, and the schema made from it."""

import json
import os
from typing import Annotated, Any

from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_openai import ChatOpenAI
from langgraph.graph import END
from pydantic import Field, ValidationError

from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.manual import ManualLoop
from toolcall_lab.loops.plain import whole


def fee(kg: int) -> str:
    """Price one parcel."""
    return f"{4 + 2 * kg} USD"


@tool
def quote_fee(kg: int) -> str:
    """Price one parcel."""
    return fee(kg)


@tool
def checked_fee(
    kg: Annotated[
        int,
        Field(
            description="In kg",
            ge=1,
            le=30,
        ),
    ],
) -> str:
    """Price one parcel."""
    return fee(kg)


@tool
def tariff_a(kg: int) -> str:
    """Price a parcel sent within the country."""
    return fee(kg)


@tool
def tariff_b(kg: int) -> str:
    """Price a parcel sent abroad."""
    return f"{20 + 6 * kg} USD"


class NoAnswer(ManualLoop):
    """Stops after the tool, for a model that cannot write Korean."""

    def add_way_back(self, graph: Any) -> None:
        graph.add_edge("tools", END)


for read in (quote_fee, checked_fee, tariff_a, tariff_b):
    safe(read)


def main() -> None:
    print("With no model:", fee(3))
    schema = convert_to_openai_tool(checked_fee)
    print("The model is sent:", json.dumps(schema, indent=2))
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    model_with_tool = model.bind_tools([checked_fee])
    for weight in ("3 kg", "20 g", "500 kg"):
        question = f"What does it cost to send {weight}?"
        reply = whole(model_with_tool.invoke(question))
        print(f"\n{question}\n  text: {reply.text!r}")
        for call in reply.tool_calls:
            print("  call:", call["name"], call["args"])
            if call["name"] != checked_fee.name:
                continue  # What you do not list cannot run.
            try:
                print("  result:", checked_fee.invoke(call["args"]))
            except ValidationError as error:
                print("  refused:", error.errors()[0]["msg"])


if __name__ == "__main__":
    main()
