from langchain_core.messages import HumanMessage


def run_agent(model, tools: dict, question: str) -> list:
    messages = [HumanMessage(question)]
    # TODO
    reply = model.invoke(messages)
    messages.append(reply)
    return messages
