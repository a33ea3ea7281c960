from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.graph import END

question = HumanMessage("Weather in Busan?")
weather_call = {"name": "get_weather", "args": {"town": "Busan"}, "id": "c1"}
result = ToolMessage("sunny", tool_call_id="c1")


def asks(*calls, text=""):
    return AIMessage(text, tool_calls=list(calls))
