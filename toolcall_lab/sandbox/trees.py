"""Small helpers for rewriting a syntax tree."""

import ast


def statements(code: str, at: ast.AST) -> list[ast.stmt]:
    """Each is given the line of `at`, so that an error names the line that the learner wrote."""
    module = ast.parse(code)
    for node in ast.walk(module):
        ast.copy_location(node, at)
    return module.body


def expression(code: str, at: ast.AST) -> ast.expr:
    [statement] = statements(code, at)
    assert isinstance(statement, ast.Expr)
    return statement.value


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def dotted_name(node: ast.AST) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, name) if before := dotted_name(value):
            return f"{before}.{name}"
    return ""


def last_name(node: ast.AST) -> str:
    """`tool` for `tool`, `tools.tool`, `tool(...)` and `tool[...]`."""
    named = (
        node.func if isinstance(node, ast.Call) else node.value if isinstance(node, ast.Subscript) else node
    )
    return dotted_name(named).rpartition(".")[2]


def tool_decorator(function: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.expr | None:
    return next((each for each in function.decorator_list if last_name(each) == "tool"), None)


def decorated(tree: ast.Module, decorator: str) -> set[str]:
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return {each.name for each in functions if decorator in map(last_name, each.decorator_list)}


def enum_values(definition: ast.ClassDef) -> tuple[str, dict[str, ast.expr]] | None:
    """The type that an enum's members also have, and their values. None for any other class."""
    bases = [last_name(base) for base in definition.bases]
    if not bases or bases[-1] not in ("Enum", "StrEnum", "IntEnum"):
        return None
    values: dict[str, ast.expr] = {}
    for node in definition.body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                counted = ast.Constant(name.lower() if bases[-1] == "StrEnum" else len(values) + 1)
                values[name] = ast.copy_location(counted, value) if last_name(value) == "auto" else value
            case ast.Expr(ast.Constant()):
                pass
            case _:
                return None
    return "" if bases == ["Enum"] else bases[0], values
