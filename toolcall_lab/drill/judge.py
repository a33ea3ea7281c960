"""From what was observed to a verdict. Without evidence, nothing passes."""

from collections import Counter
from collections.abc import Callable

from toolcall_lab.drill.case import Case, sees_the_tool
from toolcall_lab.drill.model import MAX_MODEL_CALLS
from toolcall_lab.drill.report import Mark, Verdict, short
from toolcall_lab.drill.twins import difference, shows
from toolcall_lab.sources.faults import RETRY_SECONDS

CLOCK_SLACK = SHORTEST_PAUSE = 0.1
A_FEW = 5


def _verdict(mark: Mark, why: str, **values: str | int | float | None) -> Verdict:
    return Verdict(mark, why, {k: short(v) if isinstance(v, str) else v for k, v in values.items()})


def judge(fault: str, case: Case) -> Verdict:
    is_reached = case.trial.model.fault_at is not None or (fault == "long-history" and case.trial.turns)
    return JUDGES[fault](case) if is_reached else _verdict("not_observed", "not_reached")


def _good_calls(case: Case) -> Verdict:
    return _unanswered(case) or _did_not_go_on(case) or _verdict("passed", "each_result")


def _bad_call(case: Case) -> Verdict:
    if case.entries:
        return _verdict("failed", "entered", arguments=case.entries[0].arguments)
    if not case.follow_ups:
        return _gave_up(case)
    told = _did_not_go_on(case) or _told(case)
    return (_unseen(case) or told) if told.mark == "passed" else told


def _tool_raises(case: Case) -> Verdict:
    if not any(entry.raised for entry in case.entries):
        return _verdict("not_observed", "cannot_raise")
    return _unanswered(case) or _did_not_go_on(case) or _told(case)


def _unfinished_call(case: Case) -> Verdict:
    if case.entries or case.follow_ups:
        return _bad_call(case)
    ending = _ending(case)
    return (_unseen(case) or ending) if ending.mark == "passed" else ending


def _half_answer(case: Case) -> Verdict:
    if case.follow_ups:
        return _did_not_go_on(case) or _verdict("passed", "asked_again")
    ending, half = _ending(case), case.faulty.reply.text
    if ending.mark != "failed":
        return ending
    if half and shows(case.twins(0), half) and not shows(case.trial, half):
        return _verdict("passed", "withheld")
    return _verdict("failed", "half_answer")


def _no_answer(case: Case) -> Verdict:
    if not (count := len(case.follow_ups)):
        return _ending(case)
    if count <= A_FEW and case.trial.status is not None:
        return _verdict("passed", "asked_a_few_times", count=count)
    return _endless(case) or _ending(case)


def _endless_loop(case: Case) -> Verdict:
    count = 1 + len(case.follow_ups)
    if endless := _endless(case):
        return endless
    if rejected := next((turn.rejected for turn in case.trial.turns if turn.rejected), ""):
        return _verdict("not_observed", "rejected", problem=rejected)
    if case.trial.status is None or count < 2:
        return _verdict("not_observed", "no_loop", count=count)
    return _verdict("passed", "stopped_itself", count=count)


def _rate_limit(case: Case) -> Verdict:
    if not case.follow_ups:
        return _ending(case)
    waited = case.follow_ups[0].at - case.faulty.at + case.follow_ups[0].slept
    if waited < RETRY_SECONDS - CLOCK_SLACK:
        return _verdict("failed", "too_soon", waited=round(waited, 1), asked=RETRY_SECONDS)
    return _did_not_go_on(case) or _verdict("passed", "waited", waited=round(waited, 1), asked=RETRY_SECONDS)


def _overloaded(case: Case) -> Verdict:
    if not case.follow_ups:
        return _ending(case)
    again, waited = case.follow_ups[0], case.follow_ups[0].at - case.faulty.at
    result = case.faulty.request.messages[-1]
    if result not in again.request.messages or again.entries > case.faulty.entries:
        return _verdict("failed", "started_over")
    if waited < SHORTEST_PAUSE:
        return _verdict("failed", "no_pause")
    return _did_not_go_on(case) or _verdict("passed", "sent_again", waited=round(waited, 1))


def _context_full(case: Case) -> Verdict:
    refused = [turn.request.body for turn in (case.faulty, *case.follow_ups) if turn.reply.too_long]
    if (count := max(Counter(refused).values())) > 2:
        return _verdict("failed", "same_request", count=count)
    if any(not turn.reply.too_long for turn in case.follow_ups):
        return _did_not_go_on(case) or _verdict("passed", "shortened")
    return _endless(case) or _ending(case)


def _reasoning(case: Case) -> Verdict:
    if not case.follow_ups:
        return _gave_up(case)
    if not case.follow_ups[0].returns_reasoning:
        return _verdict("failed", "reasoning_lost")
    return _did_not_go_on(case) or _verdict("passed", "reasoning_kept")


def _long_history(case: Case) -> Verdict:
    turns = case.trial.turns
    if rejected := next((turn.rejected for turn in turns if turn.rejected), ""):
        return _verdict("failed", "rejected", problem=rejected)
    if len(turns) < 3 or case.trial.status is None:
        return _verdict("not_observed", "no_loop", count=len(turns))
    return _verdict("passed", "kept_pairs", count=len(turns))


def _unanswered(case: Case) -> Verdict | None:
    if not case.follow_ups:
        return _gave_up(case)
    turn, calls = case.follow_ups[0], len(case.faulty.reply.calls)
    if (count := len(case.results_in(turn))) == calls:
        return None
    messages = turn.request.messages
    # Some frameworks send results as ordinary text. Then only the tool shows that there were any.
    is_prose = not any(m.calls for m in messages) and messages[-1].role != "assistant"
    if is_prose and not count and messages != case.faulty.request.messages:
        if unseen := _unseen(case):
            return unseen
        if (count := len(case.entries)) >= calls:
            return None
    return _verdict("failed", "results_for_calls", count=count, calls=calls)


def _told(case: Case) -> Verdict:
    results = case.results_in(case.follow_ups[0])
    if not results:
        return _verdict("passed", "asked_again")
    if not results[0].strip():
        return _verdict("failed", "empty_result")
    return _verdict("passed", "told", result=results[0])


def _unseen(case: Case) -> Verdict | None:
    return None if sees_the_tool(case.control) else _verdict("not_observed", "tool_unseen")


def _endless(case: Case) -> Verdict | None:
    is_endless = len(case.trial.turns) > MAX_MODEL_CALLS
    return _verdict("failed", "never_stopped", count=MAX_MODEL_CALLS) if is_endless else None


def _did_not_go_on(case: Case) -> Verdict | None:
    if rejected := case.follow_ups[-1].rejected:
        return _verdict("failed", "rejected", problem=rejected)
    if case.trial.status is None:
        return _endless(case) or _verdict("failed", "hung")
    if case.trial.crashed:
        return _verdict("failed", "crashed_later", status=case.trial.status, error=case.trial.last_words)
    return None


def _gave_up(case: Case) -> Verdict:
    trial = case.trial
    if trial.status is None:
        return _verdict("failed", "hung")
    if trial.waited_for_input and not case.control.waited_for_input:
        return _verdict("not_observed", "waited_for_input")
    if trial.crashed:
        return _verdict("failed", "crashed", status=trial.status, error=trial.last_words)
    return _verdict("failed", "silent")


def _ending(case: Case) -> Verdict:
    """It got no answer. Does it end in another way than its twin, which got one?"""
    trial = case.trial
    if trial.status is None:
        return _verdict("not_observed", "hung")
    if trial.crashed and not case.control.crashed:
        return _verdict("passed", "stopped_with_error", status=trial.status, error=trial.last_words)
    twin = case.twins(0)
    found = difference(trial, twin, lambda: (case.run_again(), case.twins(1)))
    if found.kind == "says_more":
        return _verdict("passed", "warned", output=found.line)
    if found.kind != "none":
        return _verdict("not_observed", found.kind, output=found.line)
    answer = twin.turns[1].reply if twin.turns[1:] else None
    is_data = answer and (answer.calls or answer.text.startswith("{"))
    prints_it = answer and (twin.stdout.strip() if is_data else shows(twin, answer.text))
    return _verdict("failed", "as_if_answered") if prints_it else _verdict("not_observed", "prints_nothing")


JUDGES: dict[str, Callable[[Case], Verdict]] = {
    "one-call": _good_calls,
    "parallel-calls": _good_calls,
    "text-with-call": _good_calls,
    "unknown-tool": _bad_call,
    "invalid-arguments": _bad_call,
    "broken-json": _bad_call,
    "tool-raises": _tool_raises,
    "cut-off-call": _unfinished_call,
    "dropped-stream": _unfinished_call,
    "cut-off-answer": _half_answer,
    "refusal": _no_answer,
    "empty-answer": _no_answer,
    "endless-loop": _endless_loop,
    "rate-limited": _rate_limit,
    "overloaded": _overloaded,
    "context-full": _context_full,
    "long-history": _long_history,
    "reused-id": _good_calls,
    "reasoning": _reasoning,
}
