from typing import Annotated, Literal

from langchain_core.tools import tool
from pydantic import Field


@tool
def quote_shipping(
    boxes: Annotated[
        int,
        Field(ge=1, le=20, description="Number of boxes."),
    ],
    speed: Annotated[
        Literal["standard", "express"],
        Field(description="How fast to deliver."),
    ],
) -> str:
    """Get a shipping price in dollars. Books nothing."""
    per_box = 9 if speed == "express" else 4
    return f"${boxes * per_box}"
