from langchain_core.messages import HumanMessage


def run_agent(model, tools: dict, question: str) -> list:
    messages = [HumanMessage(question)]
    while True:
        reply = model.invoke(messages)
        messages.append(reply)
        if not reply.tool_calls:
            return messages
        for call in reply.tool_calls:
            tool = tools[call["name"]]
            messages.append(tool.invoke(call))
        return messages
