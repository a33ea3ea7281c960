def to_history(results: list, format: str) -> list:
    if format == "responses":
        return [
            {"type": "function_call_output",
             "call_id": id, "output": text}
            for id, text in results
        ]
    if format == "anthropic":
        blocks = [
            {"type": "tool_result",
             "tool_use_id": id, "content": text}
            for id, text in results
        ]
        return [{"role": "tool", "content": blocks}]
    return [
        {"role": "tool", "tool_call_id": id,
         "content": text}
        for id, text in results
    ]
