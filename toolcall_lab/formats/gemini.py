"""Google's Gemini: a message is a list of parts, and the path names the model and asks for a stream."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from secrets import token_hex
from typing import Any

from pydantic.alias_generators import to_camel

from toolcall_lab.formats import sse
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.pairing import Named, paired
from toolcall_lab.formats.pieces import once
from toolcall_lab.formats.protocol import Complaint, Format, Json, PlainReply, replies_joined
from toolcall_lab.trace.events import Message, ProviderCall, Request, SentCall, ToolSchema

ACTION = re.compile(r"(?::|%3[Aa])(?:generateContent|streamGenerateContent)$")
FINISH_REASONS = {"stop": "STOP", "tool_calls": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}
ERRORS = {
    400: ("INVALID_ARGUMENT", "Request contains an invalid argument."),
    429: ("RESOURCE_EXHAUSTED", "Resource has been exhausted (e.g. check quota)."),
    503: ("UNAVAILABLE", "The model is overloaded. Please try again later."),
}
TOO_LONG = "The input token count (1100000) exceeds the maximum number of tokens allowed (1048576)."


class Gemini(Format):
    name = "gemini"
    path = "models/script:generateContent"
    history_field, cap_field = "contents", "maxOutputTokens"
    call_field, result_field = "functionCall", "name"
    has_call_ids, signs = False, True

    def is_at(self, path: str) -> bool:
        return bool(ACTION.search(path))

    def model_in(self, path: str, body: Json) -> str:
        return ACTION.sub("", path).rpartition("/")[2]

    def streams(self, path: str, body: Json) -> bool:
        return path.endswith("streamGenerateContent")

    def writes_arguments_as_text(self, request: Request) -> bool:
        return False

    def returns_reasoning(self, body: Json, signature: str) -> bool:
        def plain(sealed: str) -> str:  # Either alphabet of base64 will do.
            return sealed.replace("-", "+").replace("_", "/").rstrip("=")

        parts = (part for item in _listed(body["contents"]) for part in _parts(item))
        return any(plain(part.get("thoughtSignature") or "") == plain(_sealed(signature)) for part in parts)

    def system_prompt_in(self, body: Json) -> str:
        return _text(_parts(_fields(body).get("systemInstruction")))

    def answer_schema_in(self, body: Json) -> Json | None:
        return _schema_in(_fields(_fields(body).get("generationConfig")), "response", "responseSchema")

    def choice_in(self, body: Json) -> str:
        config = _fields(_fields(_fields(body).get("toolConfig")).get("functionCallingConfig"))
        mode, names = (config.get("mode") or "").upper(), config.get("allowedFunctionNames") or []
        return {"NONE": "none", "ANY": names[0] if len(names) == 1 else "required"}.get(mode, "")

    def history(self, body: Json) -> Iterable[Message]:
        """A client keeps each chunk of a streamed reply as a message of its own."""
        return replies_joined(
            paired(each for item in _listed(body["contents"]) for each in once(_named, item))
        )

    def messages_in(self, item: Json) -> Iterable[Message]:
        return (Message("tool", m.text, call_id=name) if name else m for m, name in _named(item))

    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        for declared in map(_fields, _listed(_fields(tool).get("functionDeclarations"))):
            parameters = _schema_in(declared, "parameters", "parameters") or {}
            yield ToolSchema(declared["name"], declared.get("description") or "", parameters)

    def error_in(self, payload: Any) -> Any:
        return _listed(payload)[-1].get("error")

    def usage_in(self, payload: Json) -> tuple[int, int] | None:
        usage = _listed(payload)[-1].get("usageMetadata") or {}
        written = sum(int(usage.get(f"{kind}TokenCount") or 0) for kind in ("candidates", "thoughts"))
        return int(usage.get("promptTokenCount") or 0), written

    def is_reply(self, payload: Json) -> bool:
        return any(chunk.keys() & {"candidates", "promptFeedback"} for chunk in _listed(payload))

    def reader(self, draft: Draft) -> Callable[[Json], None]:
        return partial(_read, draft)

    def streamed(self, reply: PlainReply) -> list[bytes]:
        """Calls come whole, and together with the finish reason."""
        pieces = reply.pieces(reply.text)
        last = self._reply(reply, "" if reply.calls or not pieces else pieces.pop())
        label = {name: last[name] for name in ("modelVersion", "responseId")}
        chunks = [{"candidates": [_candidate([{"text": piece}])], **label} for piece in pieces]
        return [sse.event(chunk) for chunk in (*chunks, last)]

    def whole(self, reply: PlainReply) -> Json:
        return self._reply(reply, reply.text)

    def _reply(self, reply: PlainReply, text: str) -> Json:
        calls: list[Json] = [
            {"functionCall": {"name": call.name, "args": arguments}}
            for call in reply.calls
            if (arguments := parse_arguments(call.written)) is not None  # The server sends no other.
        ]
        parts: list[Json] = [{"text": text}] if text or not calls else []
        if reply.signature:
            (calls or parts)[0]["thoughtSignature"] = _sealed(reply.signature)
        reason = "SAFETY" if reply.refusal else FINISH_REASONS.get(reply.stop, reply.stop)
        candidate = {"index": 0} if reason == "SAFETY" else _candidate(parts + calls)
        sent, written = reply.usage or (0, 0)
        usage = {"promptTokenCount": sent, "candidatesTokenCount": written, "totalTokenCount": sent + written}
        return {
            "candidates": [candidate | {"finishReason": reason}],
            "usageMetadata": usage,
            "modelVersion": "script",
            "responseId": token_hex(4),
        }

    def error(self, complaint: Complaint) -> tuple[int, Json]:
        kind, words = ERRORS.get(complaint.status, ("UNKNOWN", ""))
        message = TOO_LONG if complaint.too_long else complaint.message or words
        error: Json = {"code": complaint.status, "message": message, "status": kind}
        if wait := complaint.retry_after:
            error["details"] = [
                {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{wait}s"}
            ]
        return complaint.status, {"error": error}


def _fields(given: Json | None) -> Json:
    """The server takes each name in snake case too, and Google's own SDK mixes the two."""
    return {to_camel(name) if "_" in name else name: value for name, value in (given or {}).items()}


def _listed(given: Any) -> list[Any]:
    """One item may stand for a list. Without `alt=sse`, a stream is a list of replies."""
    return given if isinstance(given, list) else [given] if given else []


def _parts(content: Json | None) -> list[Json]:
    return [_fields(part) for part in _listed((content or {}).get("parts"))]


def _text(parts: list[Json]) -> str:
    return "".join(part.get("text") or "" for part in parts if not part.get("thought"))


def _written(value: object) -> str:
    return json.dumps(value or {}, ensure_ascii=False)


def _sealed(signature: str) -> str:
    return b64encode(signature.encode()).decode()


def _candidate(parts: list[Json]) -> Json:
    return {"content": {"role": "model", "parts": parts}, "index": 0}


def _named(item: Json) -> Iterator[Named]:
    parts = _parts(item)
    results = [part["functionResponse"] for part in parts if part.get("functionResponse")]
    for result in results:
        said = result.get("response") or {}
        yield (
            Message("tool", _written(said), (), result.get("id") or "", bool(said.get("error"))),
            result["name"],
        )
    asked = [part["functionCall"] for part in parts if part.get("functionCall")]
    calls = tuple(SentCall(call.get("id") or "", call["name"], _written(call.get("args"))) for call in asked)
    if calls or _text(parts) or not results:
        yield (
            Message("assistant" if calls or item.get("role") == "model" else "user", _text(parts), calls),
            "",
        )


def _schema_in(holder: Json, subject: str, own_field: str) -> Json | None:
    schema: Json | None = holder.get(f"{subject}JsonSchema")
    return schema or (_json_schema(holder[own_field]) if holder.get(own_field) else None)


def _json_schema(given: Json) -> Json:
    """Gemini's own dialect has types in capitals, `nullable`, and its counts as strings."""
    schema: Json = {}
    for name, value in _fields(given).items():
        if name in ("properties", "defs"):
            value = {key: _json_schema(each) for key, each in value.items()}
        elif name == "anyOf":
            value = list(map(_json_schema, value))
        elif name in ("items", "additionalProperties") and isinstance(value, dict):
            value = _json_schema(value)
        elif name == "type":
            value = [value.lower(), "null"] if given.get("nullable") else value.lower()
        elif name == "ref":
            value = value.replace("#/defs/", "#/$defs/")
        elif re.fullmatch("(min|max)(Items|Length|Properties)", name):
            value = int(value)
        if name not in ("nullable", "propertyOrdering") and value != "type_unspecified":
            schema[f"${name}" if name in ("ref", "defs") else name] = value
    return schema


def _read(draft: Draft, payload: Json) -> None:
    for chunk in _listed(payload):
        if blocked := (chunk.get("promptFeedback") or {}).get("blockReason"):
            draft.stop(blocked, "content_filter")
        candidate: Json = next((each for each in chunk.get("candidates") or () if not each.get("index")), {})
        for part in _parts(candidate.get("content")):
            _read_part(draft, part)
        if candidate.get("finishReason") != "FINISH_REASON_UNSPECIFIED":
            draft.stop(candidate.get("finishReason"))


def _read_part(draft: Draft, part: Json) -> None:
    if call := part.get("functionCall"):
        draft.add_call(len(draft.assembler.calls), None, call.get("name"), _written(call.get("args")))
    elif code := part.get("executableCode"):
        draft.provider_calls.append(ProviderCall("code_execution", _written(code)))
    elif (ran := part.get("codeExecutionResult")) and draft.provider_calls:
        asked = draft.provider_calls.pop()
        draft.provider_calls.append(ProviderCall(asked.name, asked.written, _written(ran)))
    elif part.get("thought"):
        draft.reasoning.append(part.get("text") or "")
    else:
        draft.add_text(part.get("text") or "")
