from langchain_core.messages import ToolMessage


def may_run(call: dict, messages: list) -> bool:
    if call["name"] != "get_weather":
        return True
    return any(call["args"]["town"] in m.content for m in messages)
