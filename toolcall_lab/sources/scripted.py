"""A server that plays a script. It understands nothing, and is as strict about history as OpenAI's."""

import re
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import httpx2

from toolcall_lab.formats import sse
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.protocol import Complaint, PlainReply
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.sources.script import Script, ScriptedReply
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.text import shortened
from toolcall_lab.trace.events import Message, Request, SentCall

RESULT_SLOT = re.compile(r"\{result(s|\d)\}")
QUOTED_CHARACTERS = 400
CHARACTERS_PER_TOKEN = 4
THINKING_BEATS = 5


def scripted_source(script: Script, pace: float = 0, format: FormatName = "chat") -> Source:
    """`pace` is the wait between two chunks, in seconds."""
    return Source("scripted", "script", ScriptedServer(script, pace), format=format)


class ScriptedServer:
    def __init__(self, script: Script, pace: float) -> None:
        self.script, self.pace = script, pace

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        if fault := history_fault(request.messages, FORMATS[request.format].result_field):
            return staged(ScriptedReply(fault, status=400), request, self.pace, context)
        return staged(self.next_reply(request.messages, context), request, self.pace, context)

    def next_reply(self, messages: Sequence[Message], context: RequestContext) -> ScriptedReply:
        questions = [at for at, m in enumerate(messages) if m.role == "user" and m.text in self.script]
        if not questions:
            raise ModelError("off_script")
        replies = self.script[messages[questions[-1]].text]
        given = sum(message.role == "assistant" for message in messages[questions[-1] :])
        if given >= len(replies) and not replies[-1].repeat:
            raise ModelError("off_script")
        reply = replies[min(given, len(replies) - 1)]
        if not context.forked:
            return reply
        # After an edit, the script's own words may be false. Only its quotes of the results still fit.
        if quotes := [slot[0] for slot in RESULT_SLOT.finditer(reply.text)]:
            return replace(reply, text="\n".join(quotes))
        raise ModelError("off_script")


class PlayedServer(ScriptedServer):
    """Sends the reply that the learner wrote."""

    def __init__(self) -> None:
        super().__init__({}, pace=0)
        self.reply = ScriptedReply()

    def next_reply(self, messages: Sequence[Message], context: RequestContext) -> ScriptedReply:
        return self.reply


def played_source(format: FormatName = "chat") -> Source:
    return Source("played", "you", PlayedServer(), format=format)


def staged(reply: ScriptedReply, request: Request, pace: float, context: RequestContext) -> httpx2.Response:
    form = FORMATS[request.format]
    if reply.status != 200:
        status, body = form.error(Complaint(reply.status, reply.text, reply.retry_after, reply.too_long))
        headers = {"retry-after": str(reply.retry_after)} if reply.retry_after else {}
        return httpx2.Response(status, headers=sse.JSON | headers, content=sse.encoded(body))
    plain = _filled_in(reply, request)
    if not reply.dropped:
        return served(plain, request, pace, context)
    if request.stream and not form.writes_arguments_as_text(request):
        *parts, _ = form.streamed(replace(plain, calls=()))  # A call comes whole, or not at all.
        return httpx2.Response(200, headers=form.stream_headers, content=_broken_off(b"".join(parts)))
    if request.stream:
        # The last two parts close the call and the reply. The last fragment is sent with the first of them.
        *parts, closing, _ = form.streamed(plain)
        parts.append(closing.partition(b"\n\n")[0] + b"\n\n")
        return httpx2.Response(200, headers=sse.EVENT_STREAM, content=paced(parts, pace, context))
    whole = sse.encoded(form.whole(plain))
    return httpx2.Response(200, headers=sse.JSON, content=_broken_off(whole[: len(whole) // 2]))


def _broken_off(start: bytes) -> Iterator[bytes]:
    yield start
    raise ModelError("dropped")


def served(reply: PlainReply, request: Request, pace: float, context: RequestContext) -> httpx2.Response:
    form = FORMATS[request.format]
    if not request.stream:
        return httpx2.Response(200, headers=sse.JSON, content=sse.encoded(form.whole(reply)))
    return httpx2.Response(
        200, headers=form.stream_headers, content=paced(form.streamed(reply), pace, context)
    )


def paced(parts: list[bytes], pace: float, context: RequestContext) -> Iterator[bytes]:
    """By the clock, as a server writes: a reader that falls behind catches up."""
    began = time.monotonic()
    for beat, part in enumerate(parts, start=THINKING_BEATS):
        context.wait(max(0, began + beat * pace - time.monotonic()))
        yield part


def history_fault(messages: Sequence[Message], id_field: str) -> str | None:
    open_calls: list[str] = []
    for message in messages:
        if message.role == "tool":
            if message.call_id not in open_calls:
                return f"The {id_field} {message.call_id!r} answers no open call."
            open_calls.remove(message.call_id)
            continue
        if open_calls:
            break
        open_calls = [call.id for call in message.calls]
        if not all(open_calls):
            return "A tool call in the history has no id."
        if len(set(open_calls)) < len(open_calls):
            return "Two tool calls in one message have the same id."
    return f"These calls have no tool message: {', '.join(open_calls)}." if open_calls else None


def rejection(status: int, message: str) -> httpx2.Response:
    """For a request in no format."""
    return httpx2.Response(status, json={"error": {"message": message}})


def _filled_in(reply: ScriptedReply, request: Request) -> PlainReply:
    history, calls = request.messages, []
    for position, call in enumerate(reply.calls):
        fresh_id = f"call_{zlib.crc32(f'{len(history)} {position} {call.name}'.encode()) % 16**4:04x}"
        calls.append(SentCall(fresh_id if call.id is None else call.id, call.name, call.arguments))
    text = _with_results(reply.text, history)
    written = len(text + reply.refusal + "".join(call.name + call.written for call in calls))
    usage = len(request.body.encode()) // CHARACTERS_PER_TOKEN, 1 + written // CHARACTERS_PER_TOKEN
    stop = reply.finish_reason or ("tool_calls" if calls else "stop")
    return PlainReply(
        text,
        calls,
        stop,
        reply.refusal,
        usage,
        in_pieces=True,
        interleaved=reply.interleaved,
        blocks=reply.blocks,
        signature=reply.signature,
    )


def _with_results(text: str, history: Sequence[Message]) -> str:
    results = [message.text for message in takewhile(lambda m: m.role == "tool", reversed(history))][::-1]
    quoted = [shortened(result, QUOTED_CHARACTERS) for result in results]

    def fill(slot: re.Match[str]) -> str:
        chosen = quoted if slot[1] == "s" else quoted[int(slot[1]) - 1 : int(slot[1])]
        return "\n".join(chosen) if chosen else slot[0]

    return RESULT_SLOT.sub(fill, text)
