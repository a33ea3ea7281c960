"""Reading a result or an output beside those of a run in which nothing went wrong."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from toolcall_lab.drill.aim import SAYING
from toolcall_lab.drill.model import ANSWER
from toolcall_lab.drill.trial import Trial
from toolcall_lab.trace.events import Message

Reading = Literal["ran", "refused", "unclear"]

READ_CHARACTERS, QUOTE_CHARACTERS = 2_000, 120
ALIKE = 0.7
WORDS = re.compile(r"[^\W\d_]+|\d[\w.,:-]*")
# A complaint about the call itself. Whoever wrote it has looked at the call.
ABOUT_THE_CALL = re.compile(
    r"(?i)valid|argument|\bargs?\b|param|schema|json|pars(?:e|ing)|malformed|syntax|must be|should be"
    r"|expect(?:ed|ing)|required|is not of type|wrong type|cut.off|truncat|incomplete|token"
    r"|(?:not|n't) (?:run|execut)|인자|인수|스키마|형식|잘렸|잘린|유효"
)
A_FAILURE = re.compile(r"(?i)error|exception|fail|unknown|unable|(?:could|can|did)(?: ?not|n't)|오류|실패")
# What a function's body raises on a value of the wrong type.
FROM_INSIDE = re.compile(
    r"(?i)invalid literal|unsupported (?:operand|type|format)|has no attribute|unhashable|only concatenate"
    r"|not supported between|is not a function|cannot read propert|could not convert|invalid isoformat"
    r"|can't multiply|cannot be interpreted as|indices must be|argument (?:\d |'\w+' )?must be"
    r"|binding parameter|expected str(?:ing)?(?: or|,) bytes|unknown format code"
)
# All that the Agents SDK says of any failure. It checks the arguments before it enters the function.
AGENTS_SDK_ERROR = "An error occurred while running the tool."
A_WARNING = re.compile(
    rf"{A_FAILURE.pattern}|warn|cut.off|truncat|incomplete|unfinished|partial|limit|too long|dropped|stopped"
    r"|abort|interrupt|ended (?:early|without)|giving up|gave up|no answer|sorry|잘렸|잘린|중단|끊|경고|한도"
)
AN_EXCEPTION = re.compile(r"(?m)^[\s|]*(?:\w+\.)*(\w*(?:Error|Exception|Exceeded|Reached)\w*\b.*)")
A_PROMPT = re.compile(r"(?:[>?:\]»›❯] ?)\Z")


@dataclass(frozen=True)
class Control:
    """What the agent does when the model behaves."""

    trials: Sequence[Trial]

    @property
    def results(self) -> list[str]:
        return [
            result.text
            for trial in self.trials
            if trial.faulty
            for call in trial.faulty.reply.calls
            for result in trial.results(call.id)
        ]

    @property
    def exits_cleanly(self) -> bool:
        return self.trials[0].status == 0

    @property
    def prints_the_answer(self) -> bool:
        return holds(self.trials[0].output, ANSWER)

    def read(self, result: Message, trial: Trial) -> Reading:
        """Did the tool's body write this result of a faulty call?"""
        text, fault = result.text[:READ_CHARACTERS], trial.model.fault
        like = next((known for known in self.results if _alike(text, known[:READ_CHARACTERS], trial)), None)
        if like is not None:  # One complaint for every call shows nothing about this one.
            return "unclear" if A_FAILURE.search(like[:QUOTE_CHARACTERS]) else "ran"
        if not self.results or not text.strip() or FROM_INSIDE.search(text):
            return "unclear"
        known = " ".join(self.results).lower()
        if fault == "unknown-tool" and (
            trial.model.script[-1].calls[0].name in text or self._is_steady(trial)
        ):
            return "refused"
        if text == AGENTS_SDK_ERROR or _says(ABOUT_THE_CALL, text, known):
            return "refused"
        # With wrong arguments, the body itself may be what failed.
        is_error = (
            result.is_error or _says(A_FAILURE, text, known) or "tool" in text.lower().replace(known, "")
        )
        return "refused" if is_error and fault != "invalid-arguments" else "unclear"

    def shows_in(self, trial: Trial) -> bool:
        """The tool's result is in the output, though no request carried it."""
        return any(len(known) > 12 and holds(trial.output, known[:READ_CHARACTERS]) for known in self.results)

    def warning_in(self, trial: Trial) -> str | None:
        """A line that says something went wrong, in words that a good run does not print."""
        usual = self.trials[0].output.lower()
        return next((short(line) for line in self.news_in(trial) if _says(A_WARNING, line, usual)), None)

    def news_in(self, trial: Trial) -> list[str]:
        usual = {_shape(line.replace(ANSWER, "")) for line in self.trials[0].output.splitlines()}
        lines = (
            re.sub(rf"{SAYING}|\b(?:None|null|undefined)\b|\[\]", "", line)
            for line in trial.output.splitlines()
        )
        return [line.strip() for line in lines if _shape(line) and _shape(line) not in usual]

    def _is_steady(self, trial: Trial) -> bool:
        return len(self.results) > 1 and all(_alike(each, self.results[0], trial) for each in self.results)


def holds(output: str, text: str) -> bool:
    """Whatever the line breaks and escapes."""
    return _letters(text) in _letters(output)


def last_words(trial: Trial) -> str:
    """The exception that ended it, or else the last thing that it printed."""
    lines = AN_EXCEPTION.findall(trial.stderr) or (trial.stderr.strip() or trial.stdout.strip()).splitlines()
    return short(lines[-1]) if lines else ""


def waits_for_input(trial: Trial) -> bool:
    return "EOFError" in trial.stderr or bool(
        not trial.status and A_PROMPT.search(trial.stdout.rstrip("\r\n"))
    )


def short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= QUOTE_CHARACTERS else f"{text[:QUOTE_CHARACTERS]}…"


def _says(wording: re.Pattern[str], text: str, usual: str) -> bool:
    return any(found[0].lower() not in usual for found in wording.finditer(text[: 4 * QUOTE_CHARACTERS]))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def _shape(text: str) -> tuple[str, ...]:
    """Its words, with every number and ID made the same."""
    text = re.sub(r"\b[0-9a-f-]{8,}\b", "0", text.lower())
    return tuple("0" if word[0].isdigit() else word for word in WORDS.findall(text))


def _alike(text: str, known: str, trial: Trial) -> bool:
    """The same but for the arguments that it quotes, or the known one with more around it."""
    aim = trial.model.aim
    assert aim
    values = [list(each.values()) for each in (aim.arguments, aim.invalid_arguments or {})]
    quoted = {*_shape(json.dumps(values, ensure_ascii=False)), "undefined", "none", "null", "nan", "object"}
    ours, theirs = (set(_shape(each)) - quoted for each in (text, known))
    if not (ours and theirs):
        return ours == theirs and bool(text.strip()) == bool(known.strip())
    return len(ours & theirs) >= ALIKE * len(ours | theirs) or (len(theirs) > 2 and theirs <= ours)
