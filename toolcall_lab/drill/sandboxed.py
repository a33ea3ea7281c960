"""The drill for a loop that was written in the lesson page. It runs in the sandbox."""

import re
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_monty import CollectStreams

from toolcall_lab.drill.drill import Drill
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.faults import CONTROL, FAULTS, Script
from toolcall_lab.drill.loop_host import LoopHost
from toolcall_lab.drill.model import DrillModel, Plan
from toolcall_lab.drill.report import Report
from toolcall_lab.drill.returns import Call, review
from toolcall_lab.drill.trial import Setup, faulty_conversation
from toolcall_lab.sandbox import workers
from toolcall_lab.sandbox.diagnosis import SWALLOWED, lack_among
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import build_program
from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace.events import Event
from toolcall_lab.watch.sightings import Sightings

TOOL, ARGUMENTS = "lookup_order_status", {"order_id": "ORD-1002"}
CLIENTS_OWN = "rate-limited", "overloaded"  # It waits and asks again, so the loop never meets them.
PRINTED_BYTES = 2**20
SHOWN_CHARACTERS = 1_500
# For a whole drill. A loop that never stops sends a sixth of this. Each call counts as characters too.
SENT_CHARACTERS, CHARACTERS_FOR_A_CALL = 8_000_000, 2_000
INTERRUPT = '[["KeyboardInterrupt"], "", {}]'  # A loop that catches it soon meets the sandbox's limits.
CALLER = """
from langchain_core.language_models import BaseChatModel as _Model
_returned = str(ask(_Model(), _question))
"""


@dataclass(frozen=True)
class Drilled:
    """It has a report, or else a problem that kept the drill from judging."""

    report: Report | None = None
    problem: CodeProblem | None = None
    printed: dict[str, str] = field(default_factory=dict)  # By fault: its last output, and how `ask` ended.
    last_printed: str = ""  # Before the problem.
    events: list[Event] = field(default_factory=list)  # Of the run with no fault, beside a problem.

    @property
    def passed(self) -> bool:
        return bool(self.report and self.report.count("passed") == len(self.report.rows))

    @property
    def judged(self) -> bool:
        return not self.problem or self.problem.kind not in ("unsupported", "busy")


def drill_loop(code: str, language: Language) -> Drilled:
    """`code` defines `ask(model, question)`."""
    loop = _Loop(language)
    try:
        drilled = Drilled(loop.drill(code), printed=loop.printed)
    except CodeProblem as problem:
        events = loop.calls[CONTROL].events if list(loop.calls) == [CONTROL] else []
        drilled = Drilled(problem=problem, last_printed=loop.last_printed, events=events)
    if loop.approximates and drilled.judged and not drilled.passed:
        return Drilled(problem=loop.approximates)
    return drilled


class _Loop:
    def __init__(self, language: Language) -> None:
        self.printed: dict[str, str] = {}
        self.calls: dict[str, Call] = {}  # The first for each fault. A later one is only for comparing.
        self.last_printed = ""
        self.approximates: CodeProblem | None = None
        self._language, self._sent = language, 0
        self._raised: CodeProblem | None = None

    def drill(self, code: str) -> Report:
        self._program = build_program(code, leaving_out="main")  # So the whole of agent.py may be pasted.
        self.approximates = self._program.approximates
        plan = Plan(TOOL, ARGUMENTS, language=self._language)
        try:
            drill = Drill([self._trial], Setup(), plan)
        except DrillError as error:
            reason = "never_answers" if error.reason in ("never_ends", "needs_finish") else "no_bound_call"
            raise self._raised or CodeProblem("error", reason) from None
        if not drill.sees_the_tool:
            raise self._raised or CodeProblem("error", "tool_not_run")
        faults = [fault for fault in FAULTS if drill.can_stage(fault) and fault not in CLIENTS_OWN]

        def twin(script: Script | None, result: str) -> Call:
            return self._trial(plan, CONTROL, script, result)

        with closing(drill.rows(faults)) as coming:
            rows = list(coming)
        for at, row in enumerate(rows):
            verdict = review(row.fault, row.verdict, self.calls[row.fault], self.calls[CONTROL], twin, code)
            rows[at] = replace(row, verdict=verdict)
        return Report(TOOL, ARGUMENTS, drill.format, rows)

    def _trial(self, plan: Plan, fault: str, script: Script | None, result: str = "") -> Call:
        with TemporaryDirectory(prefix="toolcall-lab-", ignore_cleanup_errors=True) as scratch:
            sightings, printout = Sightings(Path(scratch)), CollectStreams(PRINTED_BYTES)
            model = DrillModel(plan, fault, sightings, script)
            host = LoopHost(model, plan, sightings, result)
            try:
                returned, self._raised = self._run(model, host, printout)
            finally:
                self.last_printed = "".join(text for _, text in printout.output)[-SHOWN_CHARACTERS:]
            host.conversations.close()
            events, entries = faulty_conversation(model, host.conversations), sightings.entries()
        status, last_words = _exit(self._raised)
        ending = self._raised.message(self._language) if status and self._raised else ""
        if returned is not None:
            ending = say("drill.returned", self._language, value=shortened(returned, SHOWN_CHARACTERS))
        self.printed.setdefault(fault, self.last_printed + ending)
        out, errors = ("".join(text for to, text in printout.output if to == s) for s in ("stdout", "stderr"))
        out, errors = out + (returned or ""), errors + last_words
        raised = (
            "{error}: {message}".format(**self._raised.values)
            if self._raised and self._raised.reason == "raised"
            else ""
        )
        ended = None if model.has_had_enough else status
        call = Call(model, ended, out, errors, entries, events, returned=returned, raised=raised)
        self.calls.setdefault(fault, call)
        return call

    def _run(
        self, model: DrillModel, host: LoopHost, printout: CollectStreams
    ) -> tuple[str | None, CodeProblem | None]:
        """What the loop returned, or else what it raised, if that was its own doing."""

        def answer(asked: str) -> str:
            self._sent += len(asked) + CHARACTERS_FOR_A_CALL
            if model.has_had_enough or self._sent > SENT_CHARACTERS:
                return INTERRUPT
            return host.answer(asked)

        names = {"_host": answer, "_question": say("drill.question", self._language)}
        ending = f"{self._program.followed_by(CALLER)}\n({SWALLOWED}, _returned[:{PRINTED_BYTES}])"
        try:
            swallowed, returned = workers.run(self._program, ending, printout, names, is_agent=True)
            problem = lack_among(swallowed)
        except CodeProblem as raised:
            returned, problem = None, raised
        if self._sent > SENT_CHARACTERS:
            raise CodeProblem("limit", "too_talkative", limit=f"{SENT_CHARACTERS:,}")
        if problem and problem.kind != "unsupported" and model.has_had_enough:
            return None, None
        if problem and problem.kind != "error":
            raise problem
        return returned, problem


def _exit(raised: CodeProblem | None) -> tuple[int, str]:
    """The status and the last line with which Python would end."""
    if not raised:
        return 0, ""
    error, message = str(raised.values.get("error")), str(raised.values.get("message"))
    if error != "SystemExit":
        return 1, f"{error}: {message}"
    message = "" if message == "None" else message
    return (int(message or 0), "") if re.fullmatch("[0-9]{0,3}", message) else (1, message)
