from langchain_core.messages import AIMessage, convert_to_messages
from langchain_core.tools import tool


@tool
def get_weather(town: str) -> str:
    """Get the weather in a town."""
    return "sunny"


tools = {"get_weather": get_weather}
busan = {"name": "get_weather", "args": {"town": "Busan"}, "id": "c1"}
jeju = {"name": "get_weather", "args": {"town": "Jeju"}, "id": "c2"}


class ScriptedModel:
    """Gives its replies in order, and is as strict about the history as a real server."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.last_request = []

    def bind_tools(self, tools, **options):
        return self

    def invoke(self, input, config=None, **options):
        messages = convert_to_messages([input] if isinstance(input, str) else input)
        self.last_request = list(messages)
        asked = [call["id"] for m in messages if m.type == "ai" for call in m.tool_calls]
        answered = [m.tool_call_id for m in messages if m.type == "tool"]
        if sorted(asked) != sorted(answered):
            raise ValueError(f"400: calls {asked}, results {answered}")
        if not self.replies:
            raise ValueError("the model has already answered")
        return self.replies.pop(0)


def types(messages):
    return [message.type for message in convert_to_messages(messages)]


def asks(*calls, text=""):
    return AIMessage(text, tool_calls=list(calls))
