SHAPES = {
    "chat": ({"role": "tool"}, "tool_call_id", "content"),
    "responses": ({"type": "function_call_output"}, "call_id", "output"),
    "anthropic": ({"type": "tool_result"}, "tool_use_id", "content"),
}


def to_history(results, format):
    fixed, *keys = SHAPES[format]
    items = [fixed | dict(zip(keys, result, strict=True)) for result in results]
    return [{"role": "user", "content": items}] if format == "anthropic" else items
