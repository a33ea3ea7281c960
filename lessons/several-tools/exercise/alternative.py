def may_run(call, messages):
    found = " ".join(
        m.content
        for m in messages
        if m.type == "tool" and m.name == "search_travel_info" and m.status != "error"
    )
    town = call["args"].get("town", "").lower()
    return call["name"] != "get_weather" or (town != "" and town in found.lower())
