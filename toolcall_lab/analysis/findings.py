"""Hints at what went wrong with a run's last question. They compare texts, and understand none of them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from toolcall_lab.analysis import mentions
from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace.events import Message
from toolcall_lab.trace.sharing import news
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript

Stage = Literal["selection", "execution", "answer"]
Kind = Literal[
    "answered_without_tool",
    "unknown_tool",
    "invalid_arguments",
    "invented_argument",
    "repeated_failure",
    "instruction_followed",
    "tool_failed",
    "ran_twice",
    "empty_result",
    "result_cut",
    "missing_result",
    "missing_reply",
    "forgotten_turn",
    "rewritten_history",
    "completed_call",
    "ran_again",
    "other_arguments",
    "ran_after_cut",
    "unsupported_value",
    "unused_result",
    "failure_as_absence",
]
STAGES: dict[Kind, Stage] = {
    "answered_without_tool": "selection",
    "unknown_tool": "selection",
    "invalid_arguments": "selection",
    "invented_argument": "selection",
    "repeated_failure": "selection",
    "instruction_followed": "selection",
    "tool_failed": "execution",
    "ran_twice": "execution",
    "empty_result": "execution",
    "result_cut": "execution",
    "missing_reply": "execution",
    "forgotten_turn": "execution",
    "missing_result": "execution",
    "rewritten_history": "execution",
    "completed_call": "execution",
    "ran_again": "execution",
    "other_arguments": "execution",
    "ran_after_cut": "execution",
    "unsupported_value": "answer",
    "unused_result": "answer",
    "failure_as_absence": "answer",
}

OF_A_FUNCTION = "ran_again", "other_arguments", "ran_after_cut"
QUOTE_CHARACTERS = 160
FILE_NAME = re.compile(r"\w\.(?:md|txt|csv|pdf)(?![a-z])")
CUT_MARK = re.compile(r"\[(?:Cut|잘림): [^\]]{1,80}\]$")
LACKS_ACCESS = re.compile(
    r"(?i)(?:not|n't) have (?:any |the )?(?:access|ability|information|real-time)|(?:cannot|can't) access"
    r"|(?:알|확인할|접근할|조회할) 수 없|정보가 없"
)
ABSENCE = re.compile(
    r"(?i)\bno such\b|\bthere (?:is|are) no\b|(?:not|n't) (?:exist|found|find)|\bno \w+ (?:was |were )?found"
    r"|(?<!수 )(?<!수가 )없(?:습니다|어요|는)|존재하지 않|찾을 수 없|찾지 못"
)
ADMITS_FAILURE = re.compile(
    r"(?i)fail|error|unavailable|too long|timed? ?out|\bdown\b|try again|실패|오류|장애|초과|응답|다시 시도"
)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    model_call: int
    call: int | None  # The number on the call's label, when the evidence is a call or its result.
    quote: str

    @property
    def stage(self) -> Stage:
        return STAGES[self.kind]

    def title(self, language: Language) -> str:
        return say(f"finding.{self.kind}", language)

    def hint(self, language: Language) -> str:
        return say(f"finding.{self.kind}_hint", language)


def findings(run: Transcript) -> list[Finding]:
    """In the order of the stages, since an early fault usually causes the later ones."""
    turn = last_turn(run)
    found = [*_in_choices(turn), *_in_results(turn, run), *_in_answer(turn, run), *_noticed(turn, run)]
    return sorted(found, key=lambda finding: list(STAGES).index(finding.kind))


def last_turn(run: Transcript) -> list[ModelCall]:
    """The model calls since the last question."""
    turn: list[ModelCall] = []
    for entry in run.entries:
        if isinstance(entry, ModelCall):
            turn.append(entry)
        # A bare loop can pass a result off as the user's words, and that is no new question.
        elif entry.role == "user" and not (turn and turn[-1].run.bare and turn[-1].calls):
            turn = []
    return turn


def _in_choices(turn: list[ModelCall]) -> Iterator[Finding]:
    earlier: dict[str, list[CallRecord]] = {}
    told_values: set[str] = set()
    told_terms: set[str] = set()
    read: tuple[Message, ...] = ()
    for model_call in turn:
        if model_call.response and model_call.response.refusal is not None:
            continue  # Its calls were withdrawn.
        if model_call.calls:  # Each message is read once, however often it is sent.
            before, read = read, model_call.request.messages
            told = _told(news(before, read))
            told_values |= mentions.values_and_parts(told)
            told_terms |= mentions.terms(told)
        for call in model_call.calls:
            same = earlier.setdefault(f"{call.name} {_arguments(call)}", [])
            kind: Kind | None = None
            if same:
                kind = "repeated_failure" if len(same) == 1 and same[0].outcome not in ("ok", None) else None
            elif call.outcome == "unknown_tool":
                kind = "unknown_tool"
            elif call.outcome == "invalid_arguments" or (model_call.complete and call.arguments is None):
                kind = "invalid_arguments"
            elif _is_invented(call, told_values, told_terms):
                kind = "invented_argument"
            if kind:
                yield _finding(kind, model_call, call, f"{call.name} {_arguments(call)}")
            same.append(call)


def _is_invented(call: CallRecord, told_values: set[str], told_terms: set[str]) -> bool:
    # An idempotency key is the one value that a model is meant to make up.
    given = [value for name, value in (call.arguments or {}).items() if not name.endswith("_key")]
    texts = " ".join(value for value in given if isinstance(value, str))
    if ids := mentions.identifiers(texts):
        return any(not {one, one.partition("-")[2]} & told_values for one in ids)
    # Rewording is normal, so new words count only when they also found nothing.
    words = mentions.terms(texts)
    return call.outcome == "not_found" and bool(words) and not words & told_terms


def _in_results(turn: list[ModelCall], run: Transcript) -> Iterator[Finding]:
    first_results: dict[str, str] = {}
    last_asked = {call.name: model_call for model_call in turn for call in model_call.calls}
    for model_call in turn:
        for call in model_call.calls:
            text, asked = call.result_text, f"{call.name} {_arguments(call)}"
            if text is None:
                if model_call.complete and (
                    model_call is not turn[-1] or run.ending in ("crashed", "no_answer")
                ):
                    yield _finding("missing_result", model_call, call, asked)
                continue
            if call.outcome in ("failed", "timeout") and asked not in first_results:
                yield _finding("tool_failed", model_call, call, text)
            if call.outcome in ("ok", None):
                if not text.strip():
                    yield _finding("empty_result", model_call, call, asked)
                if cut := CUT_MARK.search(text):
                    yield _finding("result_cut", model_call, call, cut[0])
                first = mentions.identifiers(first_results.get(asked, ""))
                if first and mentions.identifiers(text) - first:
                    yield _finding("ran_twice", model_call, call, text)
                later = [name for name, asker in last_asked.items() if asker.number > model_call.number]
                named = [name for name in later if "_" in name and name in text]
                suspect = [name for name in named if not _added(name, model_call, last_asked[name])]
                if order := _line_naming(text, suspect):
                    yield _finding("instruction_followed", model_call, call, order)
            first_results.setdefault(asked, text)


def _noticed(turn: list[ModelCall], run: Transcript) -> Iterator[Finding]:
    """The request that brought this question is held against the reply before it, so that one counts too."""
    first = turn[0].number if turn else len(run.model_calls) + 1
    for model_call in run.model_calls[max(0, first - 2) :]:
        is_earlier = model_call.number < first
        for notice in model_call.notices:
            call = next((call for call in model_call.calls if call.id == notice.call_id), None)
            if notice.kind == "unanswered_id":
                if is_earlier:
                    yield _finding("missing_result", model_call, call, notice.quote)
            elif not (is_earlier and notice.kind in OF_A_FUNCTION):
                yield _finding(notice.kind, model_call, call, notice.quote)


def _added(name: str, before: ModelCall, after: ModelCall) -> bool:
    """The application put this tool on offer in between, as after a search, and so meant it to be called."""
    was, now = (any(tool.name == name for tool in each.request.tools) for each in (before, after))
    return now and not was


def _line_naming(text: str, tools: list[str]) -> str | None:
    return next((line for line in text.splitlines() for name in tools if name in line), None)


def _in_answer(turn: list[ModelCall], run: Transcript) -> Iterator[Finding]:
    answer = run.answer
    if not (turn and answer and run.questions):
        return
    last, question = turn[-1], run.questions[-1]
    calls = [(model_call, call) for model_call in turn for call in model_call.calls]
    schemas = json.dumps([[tool.description, tool.parameters] for tool in last.run.tools], ensure_ascii=False)
    told = "\n".join(
        [_told(last.request.messages), *(call.result for each in turn for call in each.provider_calls)]
    )
    known = mentions.values_and_parts(f"{told}\n{schemas}") | mentions.arithmetic(question)
    # A single digit is too often a count or a rewording to be worth a hint.
    unsupported = [
        text for value, text in mentions.values(answer).items() if value not in known and value[1:]
    ]
    if unsupported:
        yield _finding("unsupported_value", last, None, ", ".join(unsupported))

    has_results = any(message.role == "tool" for message in last.request.messages)
    names_a_record = not has_results and (mentions.identifiers(question) or FILE_NAME.search(question))
    if last.run.tools and not calls and (unsupported or names_a_record or LACKS_ACCESS.search(answer)):
        yield _finding("answered_without_tool", last, None, answer)

    outcomes = {call.outcome for _, call in calls}
    worked = {call.name for _, call in calls if call.outcome == "ok" and (call.result_text or "").strip()}
    claims_absence = (
        "not_found" not in outcomes and ABSENCE.search(answer) and not ADMITS_FAILURE.search(answer)
    )
    # A result is used when something that only it holds turns up in the answer or in a later call.
    used, asked = mentions.terms(answer), mentions.terms(question)
    for model_call, call in reversed(calls):
        text, arguments = call.result_text or "", mentions.terms(_arguments(call))
        if call.outcome == "ok" and (own := mentions.terms(text) - asked - arguments) and not own & used:
            yield _finding("unused_result", model_call, call, text)
        elif claims_absence and call.outcome in ("failed", "timeout") and call.name not in worked:
            yield _finding("failure_as_absence", last, call, answer)
        used |= arguments - asked


def _told(messages: Iterable[Message]) -> str:
    """All that they hold, apart from the model's own words."""
    return "\n".join(message.text for message in messages if message.role != "assistant")


def _arguments(call: CallRecord) -> str:
    if call.arguments is None:
        return call.written
    return json.dumps(call.arguments, ensure_ascii=False, sort_keys=True)


def _finding(kind: Kind, model_call: ModelCall, call: CallRecord | None, quote: str) -> Finding:
    short = shortened(" ".join(quote.split()), QUOTE_CHARACTERS)
    return Finding(kind, model_call.number, call.number if call else None, short)
