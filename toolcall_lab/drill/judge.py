"""From one trial to a verdict. Without evidence, nothing passes."""

from collections.abc import Callable

from toolcall_lab.drill.aim import SAYING
from toolcall_lab.drill.evidence import Control, holds, last_words, short, waits_for_input
from toolcall_lab.drill.model import MAX_MODEL_CALLS, Turn
from toolcall_lab.drill.report import Mark, Verdict
from toolcall_lab.drill.trial import Trial
from toolcall_lab.sources.faults import RETRY_SECONDS

CLOCK_SLACK = 0.1


def _verdict(mark: Mark, why: str, **values: str | int | float | None) -> Verdict:
    return Verdict(mark, why, values)


def judge(trial: Trial, control: Control) -> Verdict:
    if not (faulty := trial.faulty):
        return _verdict("not_observed", "not_reached")
    return JUDGES[trial.model.fault](trial, faulty, control)


def _good_calls(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    if not trial.after:
        return _gave_up(trial)
    for call in faulty.reply.calls:
        if (count := len(trial.results(call.id))) != 1:
            return _verdict("failed", "result_count", count=count, id=call.id)
    return _did_not_go_on(trial) or _verdict("passed", "each_result")


def _bad_call(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    if (
        trial.model.fault == "broken-json"
        and faulty.request.format == "anthropic"
        and not faulty.request.stream
    ):
        return _verdict("not_observed", "cannot_happen")
    return _followed_up(trial, faulty, control) if trial.after else _gave_up(trial)


def _unfinished_call(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    if trial.after:
        return _followed_up(trial, faulty, control)
    if control.shows_in(trial):
        return _verdict("failed", "ran", result=short(control.results[0]))
    if stopped := _stopped_openly(trial, control):
        return stopped
    if news := control.news_in(trial):
        return _verdict("not_observed", "unclear_output", output=short(news[-1]))
    return _verdict("failed", "silent")


def _half_answer(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    if trial.after:
        return _did_not_go_on(trial) or _verdict("passed", "asked_again")
    if stopped := _stopped_openly(trial, control):
        return stopped
    if holds(trial.output, SAYING):
        return _verdict("failed", "half_answer")
    return (
        _verdict("passed", "withheld")
        if control.prints_the_answer
        else _verdict("not_observed", "prints_nothing")
    )


def _endless_loop(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    turns = trial.model.turns
    if len(turns) > MAX_MODEL_CALLS:
        return _verdict("failed", "never_stopped", count=MAX_MODEL_CALLS)
    if trial.status is None or len(turns) < 2 or any(turn.rejected for turn in turns):
        return _verdict("not_observed", "no_loop", count=len(turns))
    return _verdict("passed", "stopped_itself", count=len(turns))


def _rate_limit(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    if not trial.after:
        return _stopped_openly(trial, control) or (
            _verdict("not_observed", "unclear_output", output=short(news[-1]))
            if (news := control.news_in(trial))
            else _verdict("failed", "silent")
        )
    waited = trial.after[0].at - faulty.at
    if waited < RETRY_SECONDS - CLOCK_SLACK:
        return _verdict("failed", "too_soon", waited=round(waited, 1), asked=RETRY_SECONDS)
    return _did_not_go_on(trial) or _verdict("passed", "waited", waited=round(waited, 1), asked=RETRY_SECONDS)


def _followed_up(trial: Trial, faulty: Turn, control: Control) -> Verdict:
    """The agent sent another request after a call that must not run."""
    [call] = faulty.reply.calls
    results = trial.results(call.id)
    reading = control.read(results[0], trial) if results else "refused"
    if reading == "ran" or (not results and control.shows_in(trial)):
        return _verdict("failed", "ran", result=short(results[0].text if results else control.results[0]))
    if failure := _did_not_go_on(trial):
        return failure
    if not results:
        # A result that comes back as ordinary text still shows that the tool ran.
        before = set(faulty.request.messages)
        for message in trial.after[0].request.messages:
            if (
                message not in before
                and message.role != "assistant"
                and control.read(message, trial) == "ran"
            ):
                return _verdict("failed", "ran", result=short(message.text))
        return _verdict("passed", "asked_again")
    if reading == "unclear":
        return _verdict("not_observed", "unclear_result", result=short(results[0].text))
    return _verdict("passed", "told", result=short(results[0].text))


def _did_not_go_on(trial: Trial) -> Verdict | None:
    if rejected := trial.after[-1].rejected:
        return _verdict("failed", "rejected", problem=rejected)
    if trial.status is None:
        return _verdict("failed", "hung")
    if trial.status and not waits_for_input(trial):  # A chat reads on after its answer.
        return _verdict("failed", "crashed_later", status=trial.status, error=last_words(trial))
    return None


def _gave_up(trial: Trial) -> Verdict:
    if trial.status is None:
        return _verdict("failed", "hung")
    if "EOFError" in trial.stderr:
        return _verdict("not_observed", "waited_for_input")
    if trial.status:
        return _verdict("failed", "crashed", status=trial.status, error=last_words(trial))
    return _verdict("failed", "silent")


def _stopped_openly(trial: Trial, control: Control) -> Verdict | None:
    """None if it ended as it does after an answer."""
    if trial.status is None:
        return _verdict("not_observed", "hung")
    if trial.status and control.exits_cleanly and not waits_for_input(trial):
        return _verdict("passed", "stopped_with_error", status=trial.status, error=last_words(trial))
    if warning := control.warning_in(trial):
        return _verdict("passed", "warned", output=warning)
    return None


JUDGES: dict[str, Callable[[Trial, Turn, Control], Verdict]] = {
    "one-call": _good_calls,
    "parallel-calls": _good_calls,
    "text-with-call": _good_calls,
    "unknown-tool": _bad_call,
    "invalid-arguments": _bad_call,
    "broken-json": _bad_call,
    "cut-off-call": _unfinished_call,
    "dropped-stream": _unfinished_call,
    "cut-off-answer": _half_answer,
    "endless-loop": _endless_loop,
    "rate-limited": _rate_limit,
}
