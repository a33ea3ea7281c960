from langchain_core.messages import AIMessage


def ending(messages: list, max_replies: int) -> str | None:
    if messages[-1].content:
        return "answered"
    count = sum(isinstance(m, AIMessage) for m in messages)
    if count >= max_replies:
        return "limit"
    return None
