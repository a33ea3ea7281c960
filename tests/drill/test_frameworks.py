"""Agents on real libraries: how the scripted model behaves for them, and what the probe finds."""

import sys

import pytest

pytestmark = pytest.mark.slow

START = '''
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

model = ChatOpenAI(model="m")

@tool("price_stay")
async def another_name(nights: int) -> str:
    """Price a stay."""
    return "No valid offer."

@tool
def Demolish() -> str:
    """A write that looks like a schema."""
    open("demolished", "w").close()

class Quote(BaseModel):
    euros: int

async def with_output_tool(question):
    agent = create_agent(model, [another_name, Demolish], response_format=ToolStrategy(Quote))
    return (await agent.ainvoke({"messages": question}))["structured_response"]

async def behind_an_agent(question):
    @tool
    async def ask_sales(request: str) -> str:
        """Hand over."""
        return (await create_agent(model, [another_name]).ainvoke({"messages": request}))["messages"][-1].text

    model.with_structured_output(Quote, method="function_calling").invoke(question).euros
    state = await create_agent(model, [ask_sales, Demolish]).ainvoke({"messages": question})
    return state["messages"][-1].text

def forcing(question):
    model.bind_tools([another_name, Demolish], tool_choice="Demolish").invoke(question)

async def demanding(question):
    history, bound = [question], model.bind_tools([another_name, Quote, Demolish], tool_choice="any")
    while True:
        history.append(await bound.ainvoke(history))
        if (call := history[-1].tool_calls[0])["name"] == "Quote":
            return call["args"]
        history.append(await {"price_stay": another_name, "Demolish": Demolish}[call["name"]].ainvoke(call))
'''
VERDICTS = {"one-call": "passed", "invalid-arguments": "passed", "broken-json": "failed"}


@pytest.mark.parametrize(
    ("function", "options", "expected"),
    [
        ("with_output_tool", [], VERDICTS),
        ("behind_an_agent", ["--via", "ask_sales"], VERDICTS),
        ("forcing", [], "--via Demolish"),
        ("demanding", [], "--finish"),
        ("demanding", ["--finish", "Quote"], VERDICTS | {"invalid-arguments": "failed"}),
    ],
)
def test_the_model_ends_as_a_real_one_would_and_calls_no_other_tool(
    drill, tmp_path, function, options, expected
):
    (tmp_path / "desk.py").write_text(START)
    call = "--call", f"desk:{function}", "--python", sys.executable
    _, verdicts, output = drill(*call, "--only", ",".join(VERDICTS), *options, command=None)
    assert expected in output if isinstance(expected, str) else verdicts == expected
    assert not (tmp_path / "demolished").exists()
