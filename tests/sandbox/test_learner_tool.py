import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.learner_tool import Declined, tool_from_source
from toolcall_lab.sandbox.problem import CodeProblem

IMPORTS = """\
from datetime import date
from typing import Annotated, Any, List, Literal, Optional
from langchain_core.tools import tool
from pydantic import BaseModel, Field
from tools.errors import Denied, NotFound
"""
SEATS = '''
SEATS = {"A": 3}

@tool
def count_seats(row: str, extra: Annotated[int, Field(ge=0, le=5)] = 1) -> str:
    """Count the free seats in a row."""
    if row == "VIP":
        raise Denied("Staff only.")
    if row == "Z":
        raise NotFound(f"No row {row}.")
    while row == "loop":
        pass
    return "x" * 10**6 if row == "long" else f"{SEATS[row] + extra} free"
'''
DEFINITIONS = [
    (SEATS, {"row": "A"}),
    (load_exercise("define-a-tool").solution, {"boxes": "3"}),
    ('@tool\ndef f():\n  """첫 줄.\n\n  Second line.\n  """\n  return {"도시": [1, None]}', {}),
    ('@tool()\ndef f(a, b=2, *, c: bool = False):\n  "Doc."\n  return [a, b, c]', {"a": 1}),
    ('@tool\ndef f(a: Annotated[float, "Size"], b: str | None = None):\n  "Doc."\n  return a', {"a": 1}),
    (
        '@tool\ndef f(a: List[int], b: Optional[dict[str, Any]] = None):\n "Doc."\n return sum(a)',
        {"a": [1, 2]},
    ),
    ('@tool\ndef f(day: date):\n  "Doc."\n  return day.weekday()', {"day": "2030-01-02"}),
    ('@tool\ndef f(a: int = Field(-1, le=9, description="A")):\n  "Doc."\n  return a', {"a": 4}),
    ('@tool("other-name", description="Given.", return_direct=True)\ndef f(a: int):\n  return a', {"a": 1}),
    (
        '@tool(parse_docstring=True)\ndef f(a: int):\n  """Doc.\n\n  Args:\n    a: An a.\n  """\n  return a',
        {"a": 1},
    ),
    (
        'TOP = 5\nSize = Annotated[int, Field(le=TOP)]\nUnit = Literal["c", "f"]\n'
        '@tool\ndef f(a: Size, unit: Unit = "c"):\n  "Doc."\n  return unit * a',
        {"a": 2},
    ),
    (
        'class Args(BaseModel):\n  "About."\n  a: str = Field(pattern="^x", min_length=1)\n  b: int = 3\n'
        "@tool(args_schema=Args)\ndef f(a, b):\n  return a * b",
        {"a": "x"},
    ),
]


def call(name, arguments, id="c1"):
    return {"name": name, "args": arguments, "id": id, "type": "tool_call"}


@pytest.mark.parametrize(("source", "arguments"), DEFINITIONS, ids=range(len(DEFINITIONS)))
def test_schema_and_result_equal_those_of_the_real_decorator(source, arguments):
    names = {}
    exec(IMPORTS + source, names)
    [real] = [value for value in names.values() if isinstance(value, BaseTool)]
    made = tool_from_source(IMPORTS + source)
    assert isinstance(made, StructuredTool)
    assert convert_to_openai_tool(made) == convert_to_openai_tool(real)
    assert made.args_schema.model_json_schema() == real.args_schema.model_json_schema()
    assert made.return_direct == real.return_direct
    assert made.invoke(call(made.name, arguments)) == real.invoke(call(real.name, arguments))


def test_arguments_are_validated_before_the_body_runs():
    with pytest.raises(ValidationError):
        tool_from_source(SEATS).invoke({"row": "VIP", "extra": 6})


@pytest.mark.parametrize(
    "own_classes", ["", "class NotFound(Exception): ...\nclass Denied(Exception): ...\n"]
)
@pytest.mark.parametrize(
    ("row", "outcome", "message"), [("Z", "not_found", "No row Z."), ("VIP", "denied", "Staff only.")]
)
def test_not_found_and_denied_name_their_outcome(own_classes, row, outcome, message):
    with pytest.raises(Declined) as caught:
        tool_from_source(own_classes + SEATS).invoke({"row": row})
    assert (caught.value.outcome, str(caught.value)) == (outcome, message)


@pytest.mark.parametrize(
    ("row", "words"), [("B", "Line 13: The code raised KeyError"), ("loop", "never ends")]
)
def test_any_other_failure_has_a_message_and_no_outcome(row, words):
    with pytest.raises(CodeProblem, match=words) as caught:
        tool_from_source(SEATS).invoke({"row": row})
    assert not hasattr(caught.value, "outcome")


def test_a_long_result_is_cut_and_says_so():
    result = tool_from_source(SEATS).invoke({"row": "long"})
    assert result == "x" * limits.RESULT_CHARACTERS + "\n[cut at 20,000 characters]"


def test_the_tool_runs_inside_create_agent():
    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

    calls = [call("count_seats", {"row": "A", "extra": n}, f"c{n}") for n in (0, 2, 9)]
    model = Scripted(messages=iter([AIMessage("", tool_calls=calls), AIMessage("Done.")]))
    messages = create_agent(model, [tool_from_source(SEATS)]).invoke({"messages": ["Seats?"]})["messages"]
    assert [(m.tool_call_id, m.content) for m in messages[2:4]] == [("c0", "3 free"), ("c2", "5 free")]
    assert messages[4].status == "error"


def define(arguments="", decorator="@tool", name="f"):
    return f'{decorator}\ndef {name}({arguments}):\n  "Doc."\n'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def f(): pass", "no_tool"),
        (define() + define(name="g"), "several_tools"),
        ("@tool\ndef f(): pass", "no_docstring"),
        ("@tool\ndef f(:", "syntax"),
        ("@tool\nasync def f(): 'Doc.'", "lacks_feature"),
        (define(name="날씨"), "bad_tool_name"),
        (define("*items"), "unnamed_arguments"),
        (define("a: Town"), "unreadable_schema"),
        (define("a: int = 1 + len('a')"), "unreadable_schema"),
        (define("a: list = Field(default_factory=list)"), "unreadable_schema"),
        (define(decorator="@tool(infer_schema=False)"), "unreadable_schema"),
        (define("a: str = Field(pattern='(')"), "bad_schema"),
        (define("a: int", "@tool(parse_docstring=True)"), "bad_schema"),
        ("A = A\n" + define("a: A"), "schema_too_big"),
        ("A = list[A]\n" + define("a: A"), "schema_too_big"),
        (define(", ".join(f"a{n}" for n in range(1000))), "schema_too_big"),
        (define(", ".join(f"a{n}: str = Field(pattern='x')" for n in range(9))), "schema_too_big"),
        (f"A = '{'a' * 8000}'\n" + define(", ".join(f"a{n}=A" for n in range(9))), "schema_too_big"),
        (define() + "1 / 0", "raised"),
    ],
    ids=lambda value: value[:30],
)
def test_code_that_makes_no_tool_is_explained_in_both_languages(source, cause):
    with pytest.raises(CodeProblem) as caught:
        tool_from_source(source)
    assert caught.value.reason == cause
    assert caught.value.message("ko") != caught.value.message("en") == str(caught.value)


@pytest.mark.parametrize(
    "form", ["a: {text!r}", "a: list[{text!r}]", "a: Annotated[{text!r}, 1]", "a={text}"]
)
def test_no_part_of_a_signature_runs_on_the_server(form, tmp_path):
    marker = tmp_path / "marker"
    with pytest.raises(CodeProblem) as caught:
        tool_from_source(define(form.format(text=f"open({str(marker)!r}, 'w')")))
    assert caught.value.reason == "unreadable_schema"
    assert not marker.exists()
