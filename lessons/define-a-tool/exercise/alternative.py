from typing import Literal

from langchain_core.tools import tool
from pydantic import BaseModel, Field

TOO_MANY = 21


class Shipment(BaseModel):
    boxes: int = Field(gt=0, lt=TOO_MANY, description="How many boxes to send")
    speed: Literal["express", "standard"] = Field("standard", description="Delivery speed")


@tool(args_schema=Shipment)
def quote_shipping(boxes, speed):
    """Work out what a shipment costs."""
    return "$" + str({"standard": 4, "express": 9}[speed] * boxes)
