"""The scripted model for one run of the command. It keeps what it was sent, as evidence."""

import json
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace

import httpx2

from toolcall_lab.drill.aim import sample
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.formats.errors import MISSHAPEN
from toolcall_lab.formats.protocol import Json
from toolcall_lab.formats.registry import FORMATS, format_at, read_request
from toolcall_lab.sources.faults import FAULTS, Aim
from toolcall_lab.sources.script import ScriptedReply
from toolcall_lab.sources.scripted import history_fault, rejection, staged
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.events import Message, Request, SentCall, ToolSchema

ANSWER = "This is the scripted model's whole answer."
MAX_MODEL_CALLS = 55

Aiming = Callable[[ToolSchema, Request], Aim]


@dataclass(frozen=True)
class Turn:
    request: Request
    at: float
    reply: ScriptedReply
    continues: str
    rejected: str = ""  # Why a real server would not have taken this history.


class DrillModel(httpx2.AsyncBaseTransport):
    """It calls no tool but `tool`. A request that does not offer that one gets a plain answer."""

    def __init__(self, fault: str, tool: str | None, aiming: Aiming) -> None:
        self.fault, self._tool, self._aiming = fault, tool, aiming
        self.turns: list[Turn] = []  # From the first request that offered the tool.
        self.offered: dict[str, ToolSchema] = {}
        self.requests, self.last_heard = 0, time.monotonic()
        self.strange_path = ""
        self.aim: Aim | None = None
        self.script: list[ScriptedReply] = []
        self.error: DrillError | None = None

    @property
    def has_had_enough(self) -> bool:
        return (
            self.error is not None or self.requests > 3 * MAX_MODEL_CALLS or len(self.turns) > MAX_MODEL_CALLS
        )

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = self._answer(request)

        async def pieces() -> AsyncIterator[bytes]:
            for piece in response.iter_bytes():
                yield piece

        kept = {
            name: value for name, value in response.headers.items() if name in ("content-type", "retry-after")
        }
        return httpx2.Response(response.status_code, headers=kept, content=pieces())

    def _answer(self, sent: httpx2.Request) -> httpx2.Response:
        if not format_at(sent.method, sent.url.path):
            self.strange_path = sent.url.path
            return rejection(404, "The drill's model answers only requests for a reply.")
        self.requests, self.last_heard = self.requests + 1, time.monotonic()
        try:
            incoming = read_request(sent.method, sent.url.path, sent.content)
            assert incoming
            request, body = incoming.request, incoming.body
            self.offered |= {tool.name: tool for tool in request.tools}
            reply = self._reply_to(request, body)
        except MISSHAPEN:
            return rejection(400, "This is not a request in the format of its path.")
        except DrillError as error:
            self.error = error
            return rejection(400, str(error))
        return staged(reply, request, 0, RequestContext(lambda event: None))

    def _reply_to(self, request: Request, body: Json) -> ScriptedReply:
        form = FORMATS[request.format]
        schema = form.answer_schema_in(body)
        answer = ScriptedReply(json.dumps(sample(schema, schema)) if schema else ANSWER)
        continues = form.continues(body)
        tools = request.tools or (self.offered.values() if continues and form.keeps_tools else ())
        tool = next((tool for tool in tools if tool.name == self._tool), None)
        if tool and not self.aim:
            self.aim = self._aiming(tool, request)
            self.script = FAULTS[self.fault](self.aim)
        if not self.aim:
            return answer
        rejected = history_fault(self._whole_history(request, continues), form.result_field)
        given = sum(not turn.rejected for turn in self.turns)
        reply = self.script[min(given, len(self.script) - 1)]
        if rejected:
            reply = ScriptedReply(rejected, status=400)
        elif (given >= len(self.script) and not reply.repeat) or (
            reply.calls and (not tool or request.tool_choice == "none")
        ):
            reply = answer
        calls = [
            replace(call, id=f"call_drill{len(self.turns):02}{at}") for at, call in enumerate(reply.calls)
        ]
        reply = replace(reply, calls=tuple(calls))
        self.turns.append(Turn(request, time.monotonic(), reply, continues, rejected or ""))
        return reply

    def _whole_history(self, request: Request, continues: str) -> Sequence[Message]:
        """With the calls that a server would be holding for it."""
        if not continues:
            return request.messages
        # A retry names the same reply as the request before it.
        earlier = [t for t in self.turns if t.continues != continues or continues.startswith("conv")]
        calls = [turn.reply.calls for turn in earlier if turn.reply.status == 200 and not turn.reply.dropped]
        held = tuple(
            SentCall(call.id or "", call.name, call.arguments) for call in (calls[-1] if calls else ())
        )
        return [Message("assistant", calls=held), *(m for m in request.messages if m.role != "system")]
