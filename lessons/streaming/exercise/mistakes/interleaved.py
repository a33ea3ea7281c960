import json


def read_stream(chunks, show) -> list:
    calls, reason = {}, None
    for chunk in chunks:
        if "text" in chunk:
            show(chunk["text"])
        if "name" in chunk:
            calls[chunk["index"]] = [chunk["name"], ""]
        if "arguments" in chunk:
            calls[max(calls)][1] += chunk["arguments"]
        reason = chunk.get("finish_reason", reason)
    if reason not in ("tool_calls", "stop"):
        return []
    return [
        (name, json.loads(written))
        for name, written in calls.values()
    ]
