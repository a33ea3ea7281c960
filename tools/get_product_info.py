from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.errors import NotFound
from tools.strict import strict
from tools.tables import read_table
from tools.words import best_matches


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
    en, ko = read_table("en/products.csv"), read_table("ko/products.csv")
    names = list(en["product"] + " " + ko["product"])
    rows = best_matches(product_name, names)[:3]
    if not rows:
        raise NotFound(
            context.pick(
                en=f"The shop has no product called {product_name}.",
                ko=f"판매하지 않는 상품입니다: {product_name}",
            )
        )
    line = context.pick(
        en="{product}: ${price}, {stock} in stock, "
        "{warranty_months}-month warranty. {details}",
        ko="{product}: {price:,}원, 재고 {stock}개, "
        "보증 {warranty_months}개월. {details}",
    )
    products = read_table(f"{context.language}/products.csv")
    return "\n".join(line.format(**products.iloc[row]) for row in rows)
