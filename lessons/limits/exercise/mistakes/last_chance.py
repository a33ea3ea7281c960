from langchain_core.messages import AIMessage


def ending(messages: list, max_replies: int) -> str | None:
    count = sum(isinstance(m, AIMessage) for m in messages)
    if count >= max_replies:
        return "limit"
    if not messages[-1].tool_calls:
        return "answered"
    return None
