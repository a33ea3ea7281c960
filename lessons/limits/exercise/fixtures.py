from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

question = HumanMessage("Where is ORD-9999?")
error = ToolMessage("No such order.", tool_call_id="c1", status="error")
answer = AIMessage("I could not find it.")


def asks(calls=1, text=""):
    made = [{"name": "lookup_order_status", "args": {}, "id": f"c{n + 1}"} for n in range(calls)]
    return AIMessage(text, tool_calls=made)
