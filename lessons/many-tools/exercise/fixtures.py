def history_of(*results):
    messages = [{"role": "user", "content": "Why?"}]
    for at, text in enumerate(results):
        call_id = f"c{at + 1}"
        messages.append({"role": "assistant", "content": "Looking.", "tool_calls": [{"id": call_id}]})
        messages.append({"role": "tool", "content": text, "tool_call_id": call_id})
    return messages


def results_in(messages, field="content"):
    return [message.get(field) for message in messages if message["role"] == "tool"]
