"""Judging the one real tool call that tests a server."""

from dataclasses import dataclass

from toolcall_lab.analysis.summary import explain
from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript


@dataclass(frozen=True)
class ConnectionResult:
    passed: bool
    text: str


def judge(run: Transcript, language: Language) -> ConnectionResult:
    """A finished test passes if the model asked for the tool, the tool ran, and an answer followed."""
    assert run.ended
    if run.ending != "answered":
        return ConnectionResult(False, say("model.test_stopped", language, why=explain(run.ended, language)))
    if not run.calls:
        return ConnectionResult(False, say("model.test_no_call", language))
    if not any(call.outcome == "ok" for call in run.calls):
        return ConnectionResult(False, say("model.test_bad_call", language, outcome=run.calls[-1].outcome))
    return ConnectionResult(True, say("model.test_passed", language))
