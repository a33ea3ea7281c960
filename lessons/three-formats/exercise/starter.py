def to_history(results: list, format: str) -> list:
    # TODO: "responses" and "anthropic"
    return [
        {"role": "tool", "tool_call_id": id,
         "content": text}
        for id, text in results
    ]
