"""Building calls from the agent's own schemas."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jsonschema.validators import validator_for
from referencing import Registry

from toolcall_lab.drill.errors import DrillError
from toolcall_lab.formats.protocol import Json
from toolcall_lab.sources.faults import Aim
from toolcall_lab.trace.events import Request, ToolSchema

MAX_DEPTH, MAX_LENGTH = 8, 1000
UNKNOWN_NAME = "summon_a_courier"
BY_FORMAT = {
    "date": "2030-01-15",
    "date-time": "2030-01-15T09:00:00Z",
    "time": "09:00:00",
    "email": "drill@example.invalid",
    "uri": "https://example.invalid/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}
EXAMPLE = re.compile(r"(?i)(?:such as|e\.g\.,?|for example,?|like) [`'\"]?([\w@./:-]*\w)")
WORD = re.compile(r"\w[\w@./:-]*\w", re.ASCII)


def aim_at(tool: ToolSchema, request: Request, given: Json | None, saying: str) -> Aim:
    question = " ".join(message.text for message in request.messages if message.role == "user")
    hints = f"{tool.description} {question}"[: 10 * MAX_LENGTH]
    arguments = sample(tool.parameters, tool.parameters, hints) if given is None else given
    arguments = arguments if isinstance(arguments, dict) else {}
    if problem := _problem(tool.parameters, arguments):
        raise DrillError("cannot_guess" if given is None else "misfit", tool=tool.name, problem=problem)
    invalid = next(
        (each for each in _spoilt(tool.parameters, arguments) if _problem(tool.parameters, each)), None
    )
    return Aim(tool.name, arguments, invalid, UNKNOWN_NAME, saying)


def sample(schema: Any, root: Json, hints: str = "", depth: int = 0) -> Any:
    """A small value that is likely to fit. Whatever may be left out is."""
    if not isinstance(schema, dict) or depth > MAX_DEPTH:
        return None
    offered = [
        *schema.get("examples", ()),
        schema.get("const"),
        schema.get("default"),
        *sorted(schema.get("enum", ()), key=lambda choice: choice != hints.strip()),
    ]
    if (value := next((each for each in offered if each is not None), None)) is not None:
        return value
    if branches := _branches(schema, root):
        return sample(branches[0], root, f"{schema.get('description', '')} {hints}", depth + 1)
    kinds = schema.get("type") or ("object" if "properties" in schema else "string")
    match kinds if isinstance(kinds, str) else min(kinds, key=lambda kind: kind == "null"):
        case "object":
            fields = schema.get("properties", {})
            return {
                name: sample(fields.get(name, {}), root, hints, depth + 1)
                for name in schema.get("required", ())
            }
        case "array":
            return [sample(schema.get("items", {}), root, hints, depth + 1)] * min(
                schema.get("minItems") or 1, 10
            )
        case "integer" | "number":
            least = schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1)
            return min(max(1, least), schema.get("maximum", max(1, least)))
        case "boolean":
            return False
        case "string":
            return _text(schema, hints)
    return None


def _branches(schema: Json, root: Json) -> list[Any]:
    if reference := schema.get("$ref"):
        found: Any = root
        for name in reference.split("/")[1:]:
            found = found.get(name, {})
        return [found]
    listed = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf") or ()
    return sorted(listed, key=lambda branch: branch == {"type": "null"})


def _text(schema: Json, hints: str) -> str:
    if schema.get("format") in BY_FORMAT:
        return BY_FORMAT[schema["format"]]
    told = f"{schema.get('description', '')} {hints}"
    filler = "sample".ljust(min(schema.get("minLength", 0), MAX_LENGTH), "s")[: schema.get("maxLength")]
    words = [*EXAMPLE.findall(told), filler, *WORD.findall(told)]
    return next((word for word in words if not _problem(schema, word)), filler)


def _spoilt(schema: Json, arguments: Mapping[str, Any]) -> Iterator[Json]:
    """A value of the wrong type comes first. Python itself refuses a missing one, which shows less."""
    numbers_first = sorted(arguments, key=lambda name: not isinstance(arguments[name], int | float))
    optional = [name for name in schema.get("properties", ()) if name not in arguments]
    for name in (*numbers_first, *optional):
        wrong: Sequence[object] = (
            [[arguments[name]]] if isinstance(arguments.get(name), str) else ["several", [1]]
        )
        yield from ({**arguments, name: value} for value in wrong)
    for name in arguments:
        yield {other: value for other, value in arguments.items() if other != name}
    yield {**arguments, "unlisted": 1}


def _problem(schema: Json, value: object) -> str:
    try:
        # An empty registry keeps a `$ref` from fetching a URL.
        errors = validator_for(schema)(schema, registry=Registry()).iter_errors(value)
        return next((f"{error.json_path}: {error.message}" for error in errors), "")
    except Exception:  # A schema that cannot be read rules nothing out.
        return ""
