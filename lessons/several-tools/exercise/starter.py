from langchain_core.messages import ToolMessage


def may_run(call: dict, messages: list) -> bool:
    # TODO
    return True
