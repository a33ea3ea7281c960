def clear_old(history: list, keep: int) -> list:
    results = [m for m in history if m["role"] == "tool"]
    to_clear = len(results) - keep
    sent = []
    for message in history:
        if to_clear > 0:
            message = {**message, "content": "[cleared]"}
            to_clear -= message["role"] == "tool"
        sent.append(message)
    return sent
