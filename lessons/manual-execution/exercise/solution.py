from langchain_core.messages import AIMessage, ToolMessage


def run_calls(reply: AIMessage, tools: dict) -> list:
    results = []
    for call in reply.tool_calls:
        tool = tools[call["name"]]
        text = tool.invoke(call["args"])
        result = ToolMessage(text, tool_call_id=call["id"])
        results.append(result)
    return results
