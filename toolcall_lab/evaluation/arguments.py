"""Comparing a call's arguments with the expected ones, as the tool reads them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from toolcall_lab.evaluation.cases import Case, ExpectedCall
from toolcall_lab.trace.transcript import CallRecord
from tools.context import ToolContext
from tools.errors import NotFound
from tools.get_product_info import find_products
from tools.lookup_order_status import order_key
from tools.tables import read_table
from tools.towns import find_town

# What an argument stands for, where a tool takes many spellings of it.
READERS: dict[str, Callable[[str, ToolContext], object]] = {
    "order_id": lambda text, context: order_key(text),
    "town": lambda text, context: find_town(text, context)["en"],
    "product_name": lambda text, context: find_products(text, context)[0]["product"],
}


def towns_in(text: str) -> list[str]:
    folded = text.casefold()
    return [
        row["en"] for row in read_table("towns.csv") if row["en"].casefold() in folded or row["ko"] in folded
    ]


def expected_calls(case: Case) -> list[ExpectedCall]:
    """A question that names one town or order for each call says what the arguments are."""
    calls = [replace(call, arguments=dict(call.arguments)) for call in case.calls]
    orders = dict.fromkeys(map(order_key, re.findall(r"(?i)(?<![a-z])ord ?-? ?\d+", case.question)))
    for name, named in (("town", towns_in(case.question)), ("order_id", list(orders))):
        taking = [call for call in calls if call.is_sample and name in call.tool.args]
        if len(taking) == len(named) and not any(name in call.arguments for call in taking):
            for call, value in zip(taking, named, strict=True):
                call.arguments[name] = value
    return calls


def fits(call: CallRecord, expected: ExpectedCall, case: Case) -> bool:
    if call.name != expected.name or call.arguments is None:
        return False
    defaults = {
        name: schema.get("default") for name, schema in expected.tool.args.items() if isinstance(schema, dict)
    }
    given, context = defaults | call.arguments, ToolContext(case.language)
    return all(
        _as_read(expected, name, given.get(name), context) == _as_read(expected, name, value, context)
        for name, value in expected.arguments.items()
    )


def _as_read(call: ExpectedCall, name: str, value: Any, context: ToolContext) -> object:
    schema = call.tool.args_schema
    if isinstance(schema, type) and issubclass(schema, BaseModel) and name in schema.model_fields:
        with suppress(ValidationError):
            value = _adapter(schema, name).validate_python(value)
    if not (isinstance(value, str) and call.is_sample):  # A user's own tool may mind case and spaces.
        return value
    if name in READERS:
        with suppress(NotFound):
            return READERS[name](value, context)
    return " ".join(value.split()).casefold()


@cache
def _adapter(schema: type[BaseModel], name: str) -> TypeAdapter[Any]:
    annotation: Any = schema.model_fields[name].annotation
    return TypeAdapter(annotation)
