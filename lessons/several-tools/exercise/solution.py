from langchain_core.messages import ToolMessage


def may_run(call: dict, messages: list) -> bool:
    if call["name"] != "get_weather":
        return True
    town = call["args"]["town"].strip()
    if not town:
        return False
    for m in messages:
        if not isinstance(m, ToolMessage):
            continue
        searched = m.name == "search_travel_info"
        worked = m.status == "success"
        if searched and worked and town in m.content:
            return True
    return False
