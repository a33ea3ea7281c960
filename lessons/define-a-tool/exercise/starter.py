from typing import Annotated, Literal

from langchain_core.tools import tool
from pydantic import Field


@tool
def quote_shipping(
    boxes,
    speed,
) -> str:
    per_box = 9 if speed == "express" else 4
    return f"${boxes * per_box}"
