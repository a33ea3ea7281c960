"""Respelling everyday Python that the sandbox lacks, with the helpers in `shims/core.py`."""

import ast
import builtins
from collections.abc import Iterator

from toolcall_lab.sandbox.trees import (
    call,
    decorated,
    enum_values,
    expression,
    last_name,
    statements,
    tool_decorator,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef

EXCEPTIONS = {
    n: kind
    for n, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, BaseException)
}
# Those that the sandbox lacks, with the nearest that it has.
LACKING = {
    "ConnectionError": "OSError",
    "IOError": "OSError",
    "EOFError": "Exception",
    "Warning": "Exception",
}
LACKING |= dict.fromkeys(["UserWarning", "RuntimeWarning"], "Exception")
RENAMED = {"isinstance": "_isinstance", "callable": "_callable", "__name__": "'exercise'"}
MARKER_BASES = {"object", "ABC", "Protocol", "Generic"}
RENAMED |= {name: f"_{name}" for name in ("enumerate", "reversed", "zip")}  # The sandbox's own make lists.
USE_UP = {"list", "tuple", "set", "dict", "sorted", "sum", "min", "max", "join", "extend", "update"}
METHODS = {"get", "append", "extend", "add", "lower", "upper", "casefold", "strip", "split", "startswith"}


class Idioms(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        self._enums = {node.name for node in classes if enum_values(node)}
        self._properties = decorated(tree, "property")
        self._used_up = {each for node in ast.walk(tree) for each in _used_up_by(node)}
        self._fields = [node for each in classes for node in each.body if isinstance(node, ast.AnnAssign)]
        self._selves = ["self"]
        self._bases: list[ast.expr] = []

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST | list[ast.stmt]:
        bases = [last_name(base) for base in node.bases]
        if "TypedDict" in bases:
            return statements(f"{node.name} = dict", node)
        if found := enum_values(node):
            values = ", ".join(f"{name!r}: {ast.unparse(value)}" for name, value in found[1].items())
            return statements(f"{node.name} = _Enum({node.name!r}, {found[0]!r}, {{{values}}})", node)
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        if bases == ["NamedTuple"] and not any(isinstance(each, Function) for each in node.body):
            names = [ast.unparse(each.target) for each in fields]
            defaults = ", ".join(ast.unparse(each.value) for each in fields if each.value)
            return statements(
                f"{node.name} = _namedtuple({node.name!r}, {names}, defaults=[{defaults}])", node
            )
        node.bases = [base for base in node.bases if last_name(base) not in MARKER_BASES]
        if bases and bases[0] in EXCEPTIONS.keys() - LACKING.keys():
            node.bases[0] = expression("_Error", node)
            node.body += statements(f"_base = {bases[0]}", node)
        self._bases.append(node.bases[0] if node.bases else expression("_Object", node))
        self.generic_visit(node)
        self._bases.pop()
        node.body = [part for each in node.body for part in _undecorated(each, node.name)]
        return node

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        if decorator := tool_decorator(node):
            named = decorator.args[:1] if isinstance(decorator, ast.Call) else []
            name = ast.unparse(named[0]) if named else repr(node.name)
            facts = f"{name}, {ast.get_docstring(node) or ''!r}, {{{', '.join(self._enum_arguments(node))}}}"
            maker = ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)
            node.decorator_list[node.decorator_list.index(decorator)] = expression(
                f"{maker}(_facts=({facts}))", node
            )
        if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in _own_nodes(node)):
            for each in _own_nodes(node):
                if isinstance(each, ast.Return):
                    each.value = expression("iter(_yielded)", each)
            node.body = [
                *statements("_yielded = []", node),
                *node.body,
                *statements("return iter(_yielded)", node),
            ]
        self._selves.append(node.args.args[0].arg if node.args.args else self._selves[-1])
        self.generic_visit(node)
        self._selves.pop()
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        return call("_yielded.append", self.visit(node.value or ast.Constant(None)))

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.AST:
        return call("_yielded.extend", self.visit(node.value))

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        """The sandbox would make a list of it. That is right only where Python goes through it all too."""
        is_lazy = node not in self._used_up and can_be_lazy(node)
        self.generic_visit(node)
        if not is_lazy:
            return call("iter", ast.ListComp(node.elt, node.generators))
        made: ast.expr = ast.List([node.elt], ast.Load())
        for loop in reversed(node.generators):
            one = ast.comprehension(loop.target, expression("[_item]", node), loop.ifs, 0)
            step = expression("lambda _item: None", node)
            assert isinstance(step, ast.Lambda)
            step.body = ast.ListComp(made, [one])
            made = call("_lazily", step, loop.iter)
        return made

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        if not node.handlers:
            return node
        otherwise = statements("raise", node)
        for handler in reversed(node.handlers):
            fits = call(
                "_isinstance", expression("_error", node), handler.type or expression("BaseException", node)
            )
            named = statements(f"{handler.name} = _error", handler) if handler.name else []
            otherwise = [ast.copy_location(ast.If(fits, [*named, *handler.body], otherwise), handler)]
        body = [*statements("_error = _catch(_carrier)", node), *otherwise]
        node.handlers = [ast.ExceptHandler(expression("BaseException", node), "_carrier", body)]
        return node

    def visit_AsyncWith(self, node: ast.AsyncWith) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        match node.items:
            case [ast.withitem(made, ast.Name(name))] if last_name(made) == "TaskGroup":
                opening = statements(f"{name} = {ast.unparse(made)}", node)
                return [*opening, *node.body, *statements(f"await {name}.finish()", node)]
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        node.exc, node.cause = node.exc and call("_throw", self.visit(node.exc)), None
        return node

    def visit_Delete(self, node: ast.Delete) -> list[ast.stmt]:
        self.generic_visit(node)
        return statements("\n".join(map(_deletion, node.targets)), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Attribute(ast.Call(ast.Name("super")), name) if self._bases:
                node.func = ast.Attribute(self._bases[-1], name, ast.Load())
                node.args.insert(0, expression(self._selves[-1], node))
            case ast.Name("cast") | ast.Attribute(ast.Name("typing"), "cast") if len(node.args) == 2:
                value: ast.AST = self.visit(node.args[1])
                return value
            case ast.Name("dataclass") | ast.Attribute(_, "dataclass"):
                node.keywords = [keyword for keyword in node.keywords if keyword.arg != "slots"]
            case ast.Name("map") if node in self._used_up:
                node.func = expression("_mapped", node)
            case ast.Name("object"):
                return call("_Object")
            case ast.Name(name) if name in EXCEPTIONS.keys() - LACKING.keys() and node.args:
                node.args = [call("_message", *node.args)]  # The sandbox takes only one string.
        node.args, node.keywords = [*map(self.visit, node.args)], [*map(self.visit, node.keywords)]
        is_method = isinstance(node.func, ast.Attribute) and node.func.attr in METHODS
        node.func = (self.generic_visit if is_method else self.visit)(node.func)  # type: ignore[assignment]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        name = ast.Constant(node.attr)
        if not isinstance(node.ctx, ast.Load):
            return node
        if node.attr == "__class__":
            return call("type", node.value)
        if node.attr in self._properties:
            return call("_property", node.value, name)
        if node.attr in METHODS and not (isinstance(node.value, ast.Name) and node.value.id == "operator"):
            return call(
                "_method", node.value, name, expression(f"lambda on, *given: on.{node.attr}(*given)", node)
            )
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_renamed = node.id in RENAMED and isinstance(node.ctx, ast.Load)
        return expression(RENAMED[node.id], node) if is_renamed else node

    def _enum_arguments(self, function: Function) -> Iterator[str]:
        """The real tool would turn these from text into members."""
        hints = {ast.unparse(field.target): field.annotation for field in self._fields}
        for argument in (*function.args.args, *function.args.kwonlyargs):
            for hint in filter(None, [argument.annotation, hints.get(argument.arg)]):
                kinds = {node.id for node in ast.walk(hint) if isinstance(node, ast.Name)} & self._enums
                yield from (f"{argument.arg!r}: {kind}" for kind in kinds)


def can_be_lazy(node: ast.GeneratorExp) -> bool:
    """It does so in a lambda, where these two would mean something else."""
    return not any(isinstance(each, ast.NamedExpr | ast.Await) for each in ast.walk(node))


def _used_up_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Starred(value) | ast.AugAssign(value=value):
            return [value]
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments) if name in USE_UP:
            return arguments
    return []


def lacking_exceptions(tree: ast.Module) -> str:
    names = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & LACKING.keys())
    return "".join(f"class {name}(_Error):\n    _base = {LACKING[name]}\n" for name in names)


def _undecorated(node: ast.stmt, owner: str) -> list[ast.stmt]:
    if not isinstance(node, Function) or not node.decorator_list:
        return [node]
    decorators, node.decorator_list, wrapped = node.decorator_list, [], node.name
    for decorator in map(ast.unparse, reversed(decorators)):
        if decorator == "property":
            node.name = f"_get_{node.name}"
            return [node]
        known = {"staticmethod": f"_Static({wrapped})", "classmethod": f"_Static({wrapped}, lambda: {owner})"}
        wrapped = known.get(decorator, f"{decorator}({wrapped})")
    return [node, *statements(f"{node.name} = {wrapped}", node)]


def _deletion(target: ast.expr) -> str:
    if not isinstance(target, ast.Subscript):
        return f"{ast.unparse(target)} = None"
    if isinstance(target.slice, ast.Slice):
        return f"{ast.unparse(target)} = []"
    return f"({ast.unparse(target.value)}).pop({ast.unparse(target.slice)})"


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function | ast.Lambda | ast.ClassDef):
            yield child
            yield from _own_nodes(child)
