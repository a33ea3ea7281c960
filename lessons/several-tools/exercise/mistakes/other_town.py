from langchain_core.messages import ToolMessage


def may_run(call: dict, messages: list) -> bool:
    if call["name"] != "get_weather":
        return True
    for m in messages:
        if not isinstance(m, ToolMessage):
            continue
        searched = m.name == "search_travel_info"
        worked = m.status == "success"
        if searched and worked:
            return True
    return False
