def read_reply(message):
    if len(message.tool_calls) == 0:
        return {"answer": message.text, "calls": []}
    return {"answer": None, "calls": [[c.get("name"), c.get("args")] for c in message.tool_calls]}
