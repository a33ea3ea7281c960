from langchain_core.messages import AIMessage, ToolMessage


def run_calls(reply: AIMessage, tools: dict) -> list:
    results = []
    for call in reply.tool_calls:
        print(call)  # TODO
    return results
