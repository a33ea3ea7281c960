"""An MCP result as text for the model. The call has run by now, so no shape of result is an error."""

import json
from typing import Any

from toolcall_lab.loops.results import translated


def result_text(result: dict[str, Any]) -> str:
    content, data = result.get("content") or [], result.get("structuredContent", result.get("toolResult"))
    blocks = content if isinstance(content, list) else [content]
    texts = [text for block in blocks if (text := _block_text(block))]
    whole = "\n".join(texts)
    # Server libraries repeat the text as data, often under a single name such as "result".
    forms = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    if data is None or (texts and any(form in (whole, blocks, *map(_parsed, texts)) for form in forms)):
        return whole
    is_in_pieces = forms[-1] in (texts, list(map(_parsed, texts)))
    return "\n".join([*([] if is_in_pieces else texts), as_json(data)])


def as_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)


def _block_text(block: Any) -> str:
    match block:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case {"type": "image" | "audio" as kind}:
            return translated("[{} left out]", kind)
        case {"type": "resource", "resource": {"blob": _, **about}}:
            return f"{as_json(about)} {translated('[{} left out]', 'blob')}"
        case {"type": "resource", "resource": {"text": str(text), **about}}:
            return f"{as_json(about)}\n{text}"
    return as_json(block)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
