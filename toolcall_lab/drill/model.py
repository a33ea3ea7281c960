"""The scripted model for one run of the agent. It stages a fault in one conversation, and keeps that one."""

import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace

import httpx2

from toolcall_lab.drill.aim import aim_at
from toolcall_lab.drill.answers import answer, call_to, cut_short, output_tool
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.faults import FAULTS, SIGNATURE, Script
from toolcall_lab.drill.services import side_answer
from toolcall_lab.formats.errors import MISSHAPEN
from toolcall_lab.formats.protocol import Json
from toolcall_lab.formats.registry import Incoming, read_request
from toolcall_lab.sources.faults import Aim
from toolcall_lab.sources.script import ScriptedReply
from toolcall_lab.sources.scripted import history_fault, rejection, staged
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Message, Request, SentCall, ToolSchema
from toolcall_lab.watch.sightings import Sightings

ASIDE = "A scripted reply."
OUR_IDS = "call_drill"
MAX_MODEL_CALLS, MAX_OTHER_CALLS = 55, 500


@dataclass(frozen=True)
class Plan:
    """What the user chose, and what the control run has shown."""

    tool: str = ""
    arguments: Json | None = None
    via: Sequence[str] = ()
    reply: str = ASIDE
    outputs: Sequence[str] = ()
    aim: Aim | None = None
    wide: bool = False
    language: Language = "en"  # Of what the model says.


@dataclass(frozen=True)
class Turn:
    request: Request
    at: float
    reply: ScriptedReply
    entries: int  # How often the tool had been entered by then.
    continues: str
    returns_reasoning: bool
    rejected: str  # Why a real server would not have taken this history.
    is_answer: bool
    slept: float  # A sleep before this request that `--call` noted down in place of sitting through it.


class DrillModel(httpx2.AsyncBaseTransport):
    def __init__(self, plan: Plan, fault: str, sightings: Sightings, script: Script | None = None) -> None:
        self._plan, self._fault, self._sightings = plan, fault, sightings
        self._write_script = script or FAULTS[fault].script
        self._script: list[ScriptedReply] = []
        self._via, self._step = list(plan.via), 0
        self.aim, self.outputs = plan.aim, set(plan.outputs)
        self.turns: list[Turn] = []  # Of the one conversation, from the first request that offered the tool.
        self.said: list[str] = []  # The text and the arguments of every reply, in any conversation.
        self.whole_answer, self.half_answer = (say(f"drill.says_{n}", plan.language) for n in ("all", "half"))
        self.fault_at: int | None = None
        self.offered: dict[str, ToolSchema] = {}
        self.requests, self.last_heard = 0, time.monotonic()
        self.strange_path = ""
        self.ignored_a_demand = False  # It was told to call some tool, and knew of none that is safe.
        self.error: DrillError | None = None

    @property
    def has_had_enough(self) -> bool:
        return bool(self.error) or self.requests > MAX_OTHER_CALLS or len(self.turns) > MAX_MODEL_CALLS

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self.last_heard = time.monotonic()
        response = side_answer(request) or self.respond(request)

        async def pieces() -> AsyncIterator[bytes]:
            for piece in response.iter_bytes():
                yield piece

        kept = {
            name: response.headers[name]
            for name in ("content-type", "retry-after")
            if name in response.headers
        }
        return httpx2.Response(response.status_code, headers=kept, content=pieces())

    def respond(self, sent: httpx2.Request) -> httpx2.Response:
        try:
            if not (incoming := read_request(sent.method, sent.url.path, sent.content)):
                self.strange_path = sent.url.path
                return rejection(404, "The drill's model has no answer for this path.")
            self.requests += 1
            self.offered |= {tool.name: tool for tool in incoming.request.tools}
            reply = self._in_turn(incoming) if self._is_ours(incoming) else self._aside(incoming)
        except MISSHAPEN:
            return rejection(400, "This is not a request in the format of its path.")
        except DrillError as error:
            self.error = error
            return rejection(400, str(error))
        if reply.status == 200:
            self.said += filter(None, [reply.text, *(call.arguments for call in reply.calls)])
        return staged(reply, incoming.request, 0, RequestContext(lambda event: None))

    def _tool_in(self, incoming: Incoming) -> ToolSchema | None:
        is_kept = incoming.form.keeps_tools and incoming.form.continues(incoming.body)
        tools = incoming.request.tools or (self.offered.values() if is_kept else ())
        return next((tool for tool in tools if tool.name == self._plan.tool), None)

    def _is_ours(self, incoming: Incoming) -> bool:
        """A router, a chat's title or a tool's own model call is another conversation."""
        request, offers_it = incoming.request, bool(self._tool_in(incoming))
        if not self.turns:
            is_free = request.tool_choice in ("", "required", self._plan.tool)
            return offers_it and is_free and not self._next_via(request)
        asked = [m.text for m in self.turns[0].request.messages if m.role == "user"][-1:]
        has_question = all(any(question in m.text for m in request.messages) for question in asked)
        has_call = OUR_IDS in request.body or any(
            call.name == self._plan.tool for message in request.messages for call in message.calls
        )
        return has_call or (offers_it and (has_question or bool(incoming.form.continues(incoming.body))))

    def _next_via(self, request: Request) -> ToolSchema | None:
        return next((tool for tool in request.tools if [tool.name] == self._via[:1]), None)

    def _aside(self, incoming: Incoming) -> ScriptedReply:
        if tool := self._next_via(incoming.request):
            self._via.pop(0)
            return call_to(tool)
        return self._answer(incoming, ASIDE if incoming.request.tools[1:] else self._plan.reply)

    def _answer(self, incoming: Incoming, text: str) -> ScriptedReply:
        request, choice = incoming.request, incoming.request.tool_choice
        if self.turns and self.aim and (choice == self._plan.tool or self._is_only_choice(request)):
            return ScriptedReply(calls=(self.aim.call,))
        if forced := next((t for t in request.tools if t.name == choice and choice in self._plan.via), None):
            return call_to(forced)
        self.outputs.update(name for entry in self._sightings.entries() for name in entry.outputs)
        # Before a tool is named, even one that stands alone may be a write.
        tool = output_tool(request, self.outputs) if self._plan.tool else None
        if choice not in ("", "none", "required") and self._plan.tool and not (tool and tool.name == choice):
            raise DrillError("forces_a_tool", tool=choice)
        self.ignored_a_demand |= choice == "required" and not tool
        return answer(text, tool, incoming.form.answer_schema_in(incoming.body))

    def _is_only_choice(self, request: Request) -> bool:
        return request.tool_choice == "required" and [t.name for t in request.tools] == [self._plan.tool]

    def _in_turn(self, incoming: Incoming) -> ScriptedReply:
        request, form = incoming.request, incoming.form
        if tool := None if self.turns else self._tool_in(incoming):
            self.aim = self.aim or aim_at(tool, request, self._plan.arguments, self.half_answer)
            self._script = self._write_script(self.aim)
        continues, entries = form.continues(incoming.body), len(self._sightings.entries())
        rejected = history_fault(self._whole_history(request, continues), form.result_field) or ""
        scripted = ScriptedReply(rejected, status=400) if rejected else self._from_the_script(incoming)
        reply = scripted or self._answer(incoming, self.whole_answer)
        calls = [
            replace(call, id=call.id or f"{OUR_IDS}{len(self.turns):02}{at}")
            for at, call in enumerate(reply.calls)
        ]
        refusal = reply.refusal and say(reply.refusal, self._plan.language)
        reply = replace(reply, calls=tuple(calls), refusal=refusal)
        if self._fault == "tool-raises" and not self.turns:
            self._sightings.order("raise")
        else:
            self._sightings.order(
                "outputs" if request.tool_choice == "required" and not self._plan.aim else ""
            )
        signed = form.returns_reasoning(incoming.body, SIGNATURE)
        is_answer = self._plan.tool not in [call.name for call in calls] and not scripted
        slept = self._note_sleep(reply.retry_after)
        self.turns.append(
            Turn(request, time.monotonic(), reply, entries, continues, signed, rejected, is_answer, slept)
        )
        return reply

    def _note_sleep(self, retry_after: int | None) -> float:
        """Our end of `left_of` in probe/call.py."""
        asked, slept = (self._sightings.log.with_name(name) for name in ("wait", "slept"))
        seconds = float(slept.read_text() or 0) if slept.exists() else 0
        for file in (asked, slept):
            file.unlink(missing_ok=True)
        if retry_after:
            asked.write_text(str(retry_after))
        return seconds

    def _from_the_script(self, incoming: Incoming) -> ScriptedReply | None:
        request, last = incoming.request, len(self._script) - 1
        reply = self._script[min(self._step, last)]
        starts_over = self.turns and request.messages == self.turns[0].request.messages
        may_call = self._tool_in(incoming) and request.tool_choice in ("", "required", self._plan.tool)
        if starts_over or (reply.calls and not may_call) or (self._step > last and not self._lasts(request)):
            return None
        if self._step == last:
            self.fault_at = len(self.turns)
        self._step += 1
        if reply.status != 200 or reply.calls or not reply.text:
            return reply
        whole = self._answer(incoming, reply.text)
        if whole.text == reply.text:
            return reply
        return cut_short(whole) if reply.finish_reason else whole

    def _lasts(self, request: Request) -> bool:
        """Does the fault come again? A full context does, unless the request is shorter."""
        assert self.fault_at is not None
        fault = self._script[-1]
        is_shorter = len(request.body) < len(self.turns[self.fault_at].request.body)
        return fault.repeat and not (fault.too_long and is_shorter)

    def _whole_history(self, request: Request, continues: str) -> Sequence[Message]:
        """With the calls that a server would be holding for it."""
        if not continues or not self.turns:
            return request.messages if not continues else ()
        # A retry names the same reply as the request before it.
        earlier = [t for t in self.turns if t.continues != continues or continues.startswith("conv")]
        calls = [turn.reply.calls for turn in earlier if turn.reply.status == 200 and not turn.reply.dropped]
        held = tuple(
            SentCall(call.id or "", call.name, call.arguments) for call in (calls[-1] if calls else ())
        )
        return [Message("assistant", calls=held), *(m for m in request.messages if m.role != "system")]
