from typing import Annotated, Literal

from langchain_core.tools import tool
from pydantic import Field


@tool
def quote_shipping(
    boxes: Annotated[
        int,
        Field(description="Number of boxes, 1 to 20."),
    ],
    speed: Annotated[
        Literal["standard", "express"],
        Field(description="How fast to deliver."),
    ] = "standard",
) -> str:
    """Get a shipping price in dollars. Books nothing."""
    per_box = 9 if speed == "express" else 4
    return f"${boxes * per_box}"
