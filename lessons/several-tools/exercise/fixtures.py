from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

question = HumanMessage("Which seaside town is sunny?")


def call(name, id, **args):
    return {"name": name, "args": args, "id": id, "type": "tool_call"}


def weather(town):
    return call("get_weather", "c9", town=town)


def result(text, name="search_travel_info", status="success"):
    return ToolMessage(text, tool_call_id="c1", name=name, status=status)
