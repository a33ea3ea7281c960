from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import ToolContext, context_of
from tools.ranking import Passage, search
from tools.strict import strict
from tools.tables import Row, read_table


def find_products(name: str, context: ToolContext) -> list[Row]:
    rows = read_table(f"{context.language}/products.csv")
    passages = [
        Passage((r["category"], r["product"]), r["details"]) for r in rows
    ]
    return [rows[at] for at in search(name, passages, context)[:3]]


@strict
@tool
def get_product_info(
    product_name: Annotated[
        str,
        Field(description="Such as desk lamp", min_length=1, max_length=60),
    ],
    config: RunnableConfig,
) -> str:
    """Get the price, stock and warranty of a product that the shop sells."""
    context = context_of(config)
    products = find_products(product_name, context)
    line = context.pick(
        en="{product}: ${price}, {stock} in stock, "
        "{warranty_months}-month warranty. {details}",
        ko="{product}: {price:,}원, 재고 {stock}개, "
        "보증 {warranty_months}개월. {details}",
    )
    return "\n".join(line.format(**product) for product in products)


get_product_info.metadata = {"needs_approval": False}
