def clear_old(history, keep):
    sent = [dict(message) for message in history]
    newest_first = [message for message in reversed(sent) if message["role"] == "tool"]
    for result in newest_first[keep:]:
        result["content"] = "[cleared]"
    return sent
