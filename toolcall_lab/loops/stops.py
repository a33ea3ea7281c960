"""Is a reply whole? Only if its stop reason is known to mean that."""

import re
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage

# Servers keep adding ways to fail, so list the good words, not the bad ones.
FINISHED = (
    *("stop", "tool_calls", "function_call"),  # Chat Completions
    "completed",  # Responses
    *("end_turn", "tool_use", "stop_sequence"),  # Anthropic
    *("eos", "eos_token", "normal"),  # Together, Hugging Face, Baidu
    *("complete", "tool_call"),  # Cohere
)
# These only say what went wrong. A word in no list runs nothing.
OUT_OF_TOKENS = (
    *("length", "model_length", "max_tokens", "max_output_tokens"),
    "model_context_window_exceeded",
)
REFUSED = (
    *("refusal", "content_filter", "guardrail_intervened", "sensitive"),
    *("safety", "recitation", "prohibited_content", "blocklist", "spii"),
)

StopKind = Literal["finished", "out_of_tokens", "unfinished", "refused"]


def stop_reason(reply: "AIMessage") -> str:
    """The server's words, wherever its format puts them. May be empty."""
    notes = reply.response_metadata
    fields = "finish_reason", "stop_reason", "status"
    words = [notes.get(f) for f in (*fields, "done_reason", "stopReason")]
    words.append((notes.get("incomplete_details") or {}).get("reason"))
    # OpenAI refuses with an ordinary "stop".
    refused = "refusal" in str(notes.get("normalized_finish_reason"))
    if refused or reply.additional_kwargs.get("refusal"):
        words.append("refusal")
    return " ".join(dict.fromkeys(str(word) for word in words if word)).strip()


def made_of(words: tuple[str, ...], reason: str) -> bool:
    """LangChain joins a reason that is streamed twice: "stopstop"."""
    return bool(re.fullmatch(rf"(?:{'|'.join(words)}|\s)*", reason.lower()))


def stop_kind(reason: str) -> StopKind:
    """Some servers give no reason at all. That counts as finished."""
    if made_of(FINISHED, reason):
        return "finished"
    if any(word in reason.lower() for word in REFUSED):
        return "refused"
    vague = (*FINISHED, "incomplete")  # Responses gives the cause beside it.
    if made_of(vague + OUT_OF_TOKENS, reason) and not made_of(vague, reason):
        return "out_of_tokens"
    return "unfinished"
