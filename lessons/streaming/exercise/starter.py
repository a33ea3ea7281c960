import json


def read_stream(chunks, show) -> list:
    calls = []
    for chunk in chunks:
        # TODO: text, index and finish_reason
        if "name" in chunk:
            calls.append([chunk["name"], ""])
        if "arguments" in chunk:
            calls[-1][1] += chunk["arguments"]
    return [
        (name, json.loads(written))
        for name, written in calls
    ]
