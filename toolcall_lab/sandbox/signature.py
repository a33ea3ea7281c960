"""Reads a tool's types, defaults and bounds from its syntax tree, without running any of it."""

import ast
import datetime
from enum import Enum
from inspect import Parameter
from typing import Annotated, Any, Literal, Optional, Union

from pydantic import BaseModel, Field, PositiveInt, StrictInt, create_model

from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.trees import enum_values, last_name

PLAIN_TYPES: dict[str, Any] = {
    kind.__name__: kind for kind in (str, int, float, bool, list, dict, Any, datetime.date)
}
PLAIN_TYPES |= {"PositiveInt": PositiveInt, "StrictInt": StrictInt}
CONSTRAINED_TYPES = {"conint": int, "confloat": float, "constr": str}
GENERIC_TYPES: dict[str, Any] = {
    "list": list,
    "List": list,
    "dict": dict,
    "Dict": dict,
    "Optional": Optional,
    "Union": Union,
}
FIELD_OPTIONS = {
    *("default", "description", "title", "examples", "strict"),
    *("ge", "gt", "le", "lt", "multiple_of", "min_length", "max_length", "pattern"),
}

# The schema is built in the server's own process, so its size is bounded, weighted by what each part costs.
ARGUMENT_PARTS = 10
PATTERN_PARTS = 100
CHARACTERS_PER_PART = 40


class SignatureReader:
    def __init__(self, module: ast.Module) -> None:
        self._parts_left = limits.SCHEMA_PARTS
        self._classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
        self._enums: dict[str, Any] = {}
        self._constants: dict[str, ast.expr] = {}
        for node in module.body:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    self._constants[name] = value

    def parameters(self, function: ast.FunctionDef) -> list[Parameter]:
        spec = function.args
        if unnamed := spec.vararg or spec.kwarg or next(iter(spec.posonlyargs), None):
            raise CodeProblem("unsupported", "unnamed_arguments", unnamed.lineno)
        self._spend(ARGUMENT_PARTS * len(spec.args + spec.kwonlyargs), function)
        defaults = [*[None] * (len(spec.args) - len(spec.defaults)), *spec.defaults, *spec.kw_defaults]
        return [
            Parameter(
                argument.arg,
                Parameter.KEYWORD_ONLY,
                default=self._field_or_value(default) if default else Parameter.empty,
                annotation=self._type(argument.annotation) if argument.annotation else Parameter.empty,
            )
            for argument, default in zip([*spec.args, *spec.kwonlyargs], defaults, strict=True)
        ]

    def model(self, name: ast.expr) -> type[BaseModel]:
        """The class that `args_schema=` names. It may hold only fields, because a validator is code."""
        definition = self._classes.get(ast.unparse(name))
        if definition is None or [last_name(base) for base in definition.bases] != ["BaseModel"]:
            raise unreadable(name)
        self._spend(ARGUMENT_PARTS * len(definition.body), definition)
        fields: dict[str, Any] = {}
        for node in definition.body:
            match node:
                case ast.AnnAssign(ast.Name(field), annotation, default) if not field.startswith("_"):
                    fields[field] = (
                        self._type(annotation),
                        self._field_or_value(default) if default else ...,
                    )
                case ast.Expr(ast.Constant()) | ast.Pass():
                    pass
                case _:
                    raise unreadable(node)
        return create_model(definition.name, __doc__=ast.get_docstring(definition), **fields)

    def value(self, node: ast.expr) -> Any:
        node = self._resolve(node)
        self._spend(len(ast.unparse(node)) // CHARACTERS_PER_PART, node)
        match node:
            case ast.Attribute(ast.Name(kind), member) if member in getattr(
                self._enum(kind), "__members__", ()
            ):
                return self._enum(kind)[member]
            case ast.JoinedStr(parts):
                return "".join(
                    str(self.value(getattr(p, "value", p) if isinstance(p, ast.FormattedValue) else p))
                    for p in parts
                )
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            raise unreadable(node) from None

    def _type(self, node: ast.expr) -> Any:
        # A type in quotes has no case here, and must not get one: pydantic would evaluate it on the server.
        match node := self._resolve(node):
            case ast.Constant(None):
                return type(None)
            case ast.Name(name) | ast.Attribute(_, name) if name in PLAIN_TYPES:
                return PLAIN_TYPES[name]
            case ast.Name(name) if self._enum(name):
                return self._enum(name)
            case ast.Call(function, [], keywords) if last_name(function) in CONSTRAINED_TYPES:
                return Annotated[CONSTRAINED_TYPES[last_name(function)], self._field([], keywords)]
            case ast.BinOp(left, ast.BitOr(), right):
                return self._type(left) | self._type(right)
            case ast.Subscript(ast.Name(name) | ast.Attribute(_, name), inside):
                items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                if name == "Literal":
                    return Literal[tuple(map(self.value, items))]
                if name == "Annotated":
                    return Annotated[(*map(self._type, items[:1]), *map(self._field_or_value, items[1:]))]
                if name in GENERIC_TYPES:
                    inner = tuple(map(self._type, items))
                    return GENERIC_TYPES[name][inner[0] if len(inner) == 1 else inner]
        raise unreadable(node)

    def _enum(self, name: str) -> Any:
        definition = self._classes.get(name)
        if name not in self._enums and definition and (found := enum_values(definition)):
            self._spend(ARGUMENT_PARTS + len(found[1]), definition)
            members = {member: self.value(value) for member, value in found[1].items()}
            mixin: Any = {"str": str, "StrEnum": str, "int": int, "IntEnum": int}.get(found[0])
            self._enums[name] = Enum(name, members, type=mixin)
            self._enums[name].__doc__ = ast.get_docstring(definition)
        return self._enums.get(name)

    def _field_or_value(self, node: ast.expr) -> Any:
        match node := self._resolve(node):
            case ast.Call(function, arguments, keywords) if last_name(function) == "Field":
                return self._field(arguments, keywords)
        return self.value(node)

    def _field(self, arguments: list[ast.expr], keywords: list[ast.keyword]) -> Any:
        for keyword in keywords:
            if keyword.arg not in FIELD_OPTIONS:
                raise unreadable(keyword)
            if keyword.arg == "pattern":
                self._spend(PATTERN_PARTS, keyword.value)
        options = {str(keyword.arg): self.value(keyword.value) for keyword in keywords}
        return Field(*map(self.value, arguments), **options)

    def _resolve(self, node: ast.expr) -> ast.expr:
        self._spend(1, node)
        if isinstance(node, ast.Name) and node.id in self._constants:
            return self._resolve(self._constants[node.id])
        return node

    def _spend(self, parts: int, node: ast.expr | ast.stmt) -> None:
        self._parts_left -= parts
        if self._parts_left < 0:
            raise CodeProblem("limit", "schema_too_big", node.lineno)


def unreadable(node: ast.expr | ast.stmt | ast.keyword) -> CodeProblem:
    return CodeProblem(
        "unsupported", "unreadable_schema", node.lineno, detail=ast.unparse(node).split("\n")[0]
    )
