import ast
from typing import Annotated, Any

import pandas as pd
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy
from pandas.errors import IndexingError
from pydantic import Field

from tools.context import ToolContext, context_of
from tools.errors import Denied, NotFound
from tools.pandas_interpreter import MAX_DEPTH, METHODS, NotListed, interpret
from tools.strict import strict
from tools.tables import COLUMNS, read_table

MAX_ROWS = 20
MAX_CHARACTERS = 2000
MISFITS = TypeError, ValueError, AttributeError, ArithmeticError, IndexingError


@strict
@tool
def run_pandas(
    expression: Annotated[
        str,
        Field(
            description='Such as orders.groupby("city")["total"].sum()',
            min_length=1,
            max_length=300,
        ),
    ],
    config: RunnableConfig,
) -> str:
    """Filter, group and aggregate the table `orders` with one read-only
    pandas expression. Columns: order_id, ordered_on (YYYY-MM-DD text), city,
    product, category, quantity, total, status. Text values are in the user's
    language; list them with .unique(). No agg, apply or query."""
    context = context_of(config)
    name = f"{context.language}/orders.csv"
    rows = [tuple(row.values()) for row in read_table(name)]
    orders = pd.DataFrame(rows, columns=list(COLUMNS["orders"]))
    try:
        tree = ast.parse(expression.strip(), mode="eval")
        result = interpret(tree.body, orders)
    except NotListed as part:
        methods = ", ".join(METHODS)
        raise Denied(
            context.pick(
                en=f"Not allowed: {part}. Filter `orders` or use: {methods}.",
                ko=f"허용되지 않는 연산입니다: {part}. "
                f"`orders`의 필터와 다음 메서드만 쓸 수 있습니다: {methods}",
            )
        ) from None
    except (SyntaxError, RecursionError):
        raise Denied(
            context.pick(
                en=f"Send one valid expression, at most {MAX_DEPTH} deep.",
                ko=f"깊이 {MAX_DEPTH} 이하의 올바른 식 하나만 보내세요.",
            )
        ) from None
    except LookupError as missing:
        raise NotFound(
            context.pick(
                en=f"No such column or row: {missing}",
                ko=f"그런 열이나 행은 없습니다: {missing}",
            )[:MAX_CHARACTERS]
        ) from None
    except MISFITS:
        raise Denied(
            context.pick(
                en="An operation does not fit the values that it was given.",
                ko="값에 맞지 않는 연산이 있습니다.",
            )
        ) from None
    return describe_result(result, context)


def describe_result(result: Any, context: ToolContext) -> str:
    if isinstance(result, DataFrameGroupBy | SeriesGroupBy):
        raise Denied(
            context.pick(
                en="Follow groupby with an aggregate, such as .sum().",
                ko="groupby 뒤에 .sum() 같은 집계를 붙이세요.",
            )
        )
    if isinstance(result, list):
        result = pd.Series(result)
    if not isinstance(result, pd.DataFrame | pd.Series):
        text, count = str(result), 1
    else:
        labelled = result.index.name or result.index.dtype.kind != "i"
        text = result.head(MAX_ROWS).to_csv(
            index=bool(labelled), header=result.ndim == 2, lineterminator="\n"
        )
        count = len(result)
    if count == 0 or text == "nan":
        raise NotFound(
            context.pick(en="No rows match.", ko="조건에 맞는 행이 없습니다.")
        )
    if len(text) > MAX_CHARACTERS:
        return text[:MAX_CHARACTERS] + context.pick(
            en=f"\n[Cut: the first {MAX_CHARACTERS} characters.]",
            ko=f"\n[잘림: 처음 {MAX_CHARACTERS}자입니다.]",
        )
    if count > MAX_ROWS:
        return text + context.pick(
            en=f"[Cut: the first {MAX_ROWS} of {count} rows.]",
            ko=f"[잘림: 전체 {count}행 중 처음 {MAX_ROWS}행입니다.]",
        )
    return text.strip()


run_pandas.metadata = {"needs_approval": False}
