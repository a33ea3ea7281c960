"""Reading a JSON Schema as its author meant it, often in JavaScript."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import regex  # type: ignore[import-untyped]
from jsonschema import ValidationError, validators
from referencing import Registry

Errors = Iterator[ValidationError]


def validator_of(schema: dict[str, Any]) -> Any:
    # Many schemas are in an older draft than they say, or name none.
    named = validators.validator_for(schema)
    drafts = named, validators.Draft7Validator, validators.Draft4Validator
    draft = next(
        (d for d in drafts if d(d.META_SCHEMA).is_valid(schema)), named
    )

    def of_type(validator: Any, kinds: Any, value: Any, part: Any) -> Errors:
        if not (value is None and part.get("nullable")):  # OpenAPI's word.
            yield from draft.VALIDATORS["type"](validator, kinds, value, part)

    rules = {"pattern": matches, "multipleOf": multiple_of, "type": of_type}
    # An empty registry keeps a `$ref` from fetching a URL.
    return validators.extend(draft, rules)(schema, registry=Registry())


def matches(validator: Any, pattern: str, value: Any, part: Any) -> Errors:
    """JavaScript's \\w is ASCII and Python's is not, so either will do."""
    if isinstance(value, str):
        with suppress(regex.error):  # Then it is for the tool to judge.
            if not any(
                regex.search(pattern, value, flags, timeout=1)
                for flags in (regex.UNICODE, regex.ASCII)
            ):
                yield ValidationError(f"{value!r} does not match {pattern!r}")


def multiple_of(validator: Any, step: float, value: Any, part: Any) -> Errors:
    """In decimals, since as floats 19.99 is no multiple of 0.01."""
    is_number = validator.is_type(value, "number")
    if is_number and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step}")
