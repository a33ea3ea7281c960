import json


def read_stream(chunks, show):
    names, pieces = {}, {}
    for chunk in chunks:
        if "text" in chunk:
            show(chunk["text"])
        elif "index" in chunk:
            names.setdefault(chunk["index"], chunk.get("name"))
            pieces.setdefault(chunk["index"], []).append(chunk["arguments"])
        elif chunk["finish_reason"] in {"stop", "tool_calls"}:
            return [[names[at], json.loads("".join(pieces[at]))] for at in sorted(names)]
    return []
