"""Runs a pandas expression by walking its syntax tree. Never eval().

Whatever is not listed here cannot run. agg, apply and query are left out on
purpose: they take a method's name or code as a string, which gets around
any list. No listed operation can add rows to the table.
"""

import ast
import operator
import re
from collections.abc import Callable
from numbers import Real
from typing import Any

import pandas as pd
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

MAX_DEPTH = 20
TABLE_TYPES = (pd.DataFrame, pd.Series, DataFrameGroupBy, SeriesGroupBy)

# Each method, with the only parameters that it may be given.
METHODS = {
    "groupby": ["by"],
    "sort_values": ["by", "ascending"],
    "sort_index": ["ascending"],
    "reset_index": ["name", "drop"],
    "value_counts": ["normalize"],
    "head": ["n"],
    "tail": ["n"],
    "nlargest": ["n", "columns"],
    "nsmallest": ["n", "columns"],
    "isin": ["values"],
    "between": ["left", "right"],
    "round": ["decimals"],
    **{name: [] for name in ("sum", "mean", "median", "min", "max")},
    **{name: [] for name in ("count", "size", "unique", "nunique")},
    **{name: [] for name in ("idxmin", "idxmax", "tolist")},
}
TEXT_METHODS = {"contains": ["pat", "case"], "startswith": ["pat"]}
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}


class NotListed(Exception):
    """Holds the part of the expression that is not allowed."""


def interpret(node: ast.expr, orders: pd.DataFrame, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError

    def value_of(child: ast.expr) -> Any:
        return interpret(child, orders, depth + 1)

    match node:
        case ast.Name("orders"):
            return orders
        case ast.Constant(str() | int() | float() as constant):
            return constant
        case ast.List(items):
            values = [value_of(item) for item in items]
            if all(isinstance(value, str | int | float) for value in values):
                return values
        case ast.Attribute(owner, "shape"):
            return value_of(owner).shape
        case ast.Attribute(owner, "columns"):
            return list(value_of(owner).columns)
        case ast.Attribute(owner, column) if column in orders.columns:
            return value_of(owner)[column]
        case ast.Subscript(
            ast.Attribute(owner, "loc"), ast.Tuple([rows, columns])
        ):
            kept = select(value_of(owner).loc, value_of(rows))
            return select(kept, value_of(columns))
        case ast.Subscript(ast.Attribute(owner, "loc"), key):
            return select(value_of(owner).loc, value_of(key))
        case ast.Subscript(ast.Attribute(owner, "iloc"), key):
            return value_of(owner).iloc[operator.index(value_of(key))]
        case ast.Subscript(owner, key):
            return select(value_of(owner), value_of(key))
        case ast.Compare(left, [op], [right]) if type(op) in COMPARISONS:
            return COMPARISONS[type(op)](value_of(left), value_of(right))
        case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
            first, second = value_of(left), value_of(right)
            if can_combine(first, second):
                return ARITHMETIC[type(op)](first, second)
        case ast.UnaryOp(ast.Invert(), operand):
            return ~value_of(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return -value_of(operand)
        case ast.Call(ast.Name("len"), [argument], []):
            return len(value_of(argument))
        case ast.Call(ast.Name("round"), [number, *rest], keywords):
            method = ast.Attribute(number, "round")
            return value_of(ast.Call(method, rest, keywords))
        case ast.Call(ast.Attribute(ast.Attribute(owner, "str"), name)):
            if name in TEXT_METHODS:
                given = arguments_of(node, TEXT_METHODS[name], value_of)
                # Plain text only: a regular expression can run for hours.
                if re.fullmatch(r"[\w -]+", given["pat"]):
                    return getattr(value_of(owner).str, name)(**given)
        case ast.Call(ast.Attribute(owner, name)) if name in METHODS:
            table = value_of(owner)
            given = arguments_of(node, METHODS[name], value_of)
            if given.get("decimals", 0) in range(10):
                return call_method(table, name, given)
        case ast.Call(ast.Attribute(_, name)):
            raise NotListed(f"{name}()")
    raise NotListed(ast.unparse(node))


def arguments_of(
    call: ast.Call, allowed: list[str], value_of: Callable[[ast.expr], Any]
) -> dict[str, Any]:
    nodes = dict(zip(allowed, call.args, strict=False))
    nodes |= {k.arg: k.value for k in call.keywords if k.arg in allowed}
    if len(nodes) < len(call.args) + len(call.keywords):
        raise NotListed(ast.unparse(call))
    return {name: value_of(node) for name, node in nodes.items()}


def call_method(table: Any, name: str, given: dict[str, Any]) -> Any:
    if name == "round" and isinstance(table, Real):
        return round(float(table), given.get("decimals", 0))
    if name == "tolist" and isinstance(table, list):
        return table
    if not isinstance(table, TABLE_TYPES):
        raise NotListed(f"{name}()")
    result = getattr(table, name)(**given)
    return list(result) if name == "unique" else result


def select(table: Any, key: Any) -> Any:
    """Take columns, one item or the rows of a filter, and nothing twice."""
    is_filter = isinstance(key, pd.Series) and key.dtype == bool
    is_list = isinstance(key, list) and len(set(key)) == len(key)
    if not (is_filter or is_list or isinstance(key, str | Real)):
        raise TypeError("Not a column, a position or a filter.")
    return table[key]


def can_combine(*values: Any) -> bool:
    """Numbers only, since "a" * 999999999 fills memory, and no joins."""
    columns = [value for value in values if isinstance(value, pd.Series)]
    return all(isinstance(v, Real | pd.Series) for v in values) and all(
        column.dtype.kind in "biuf" and column.index.equals(columns[0].index)
        for column in columns
    )
