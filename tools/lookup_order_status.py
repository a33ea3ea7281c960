from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.errors import NotFound
from tools.strict import strict
from tools.tables import read_table


def order_key(order_id: str) -> str:
    return "".join(order_id.split()).replace("-", "").upper()


@strict
@tool
def lookup_order_status(
    order_id: Annotated[
        str,
        Field(description="Such as ORD-1001", min_length=1, max_length=20),
    ],
    config: RunnableConfig,
) -> str:
    """Look up the delivery status of one order by its order ID."""
    context = context_of(config)
    wanted = order_key(order_id)
    orders = read_table(f"{context.language}/orders.csv")
    found = [
        order for order in orders if order_key(order["order_id"]) == wanted
    ]
    if not found:
        shown = "".join(order_id.split()).upper()
        raise NotFound(
            context.pick(
                en=f"There is no order {shown}.",
                ko=f"{shown} 주문은 없습니다.",
            )
        )
    return context.pick(
        en="{order_id}: {status} ({quantity} x {product}, "
        "ordered on {ordered_on}).",
        ko="{order_id}: {status} ({product} {quantity}개, "
        "주문일 {ordered_on}).",
    ).format(**found[0])


lookup_order_status.metadata = {"needs_approval": False}
