def clear_old(history: list, keep: int) -> list:
    results = [m for m in history if m["role"] == "tool"]
    to_clear = len(results[:-keep])
    sent = []
    for message in history:
        if message["role"] == "tool" and to_clear > 0:
            message = {**message, "content": "[cleared]"}
            to_clear -= 1
        sent.append(message)
    return sent
