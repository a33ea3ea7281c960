from langchain_core.messages import AIMessage


def ending(messages: list, max_replies: int) -> str | None:
    # TODO
    return None
