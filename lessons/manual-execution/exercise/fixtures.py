from langchain_core.messages import AIMessage
from langchain_core.tools import tool

ran = []


@tool
def get_weather(town: str) -> str:
    """Get the weather in a town."""
    ran.append(town)
    return {"Busan": "sunny", "Jeju": "windy"}[town]


@tool
def calculate_due_date(days_after: int) -> str:
    """Get a date."""
    return f"March {1 + days_after}"


tools = {"get_weather": get_weather, "calculate_due_date": calculate_due_date}


def call(name, id, **args):
    return {"name": name, "args": args, "id": id, "type": "tool_call"}


def asks(*calls, text=""):
    return AIMessage(text, tool_calls=list(calls))
