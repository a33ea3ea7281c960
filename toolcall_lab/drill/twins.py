"""What an agent printed after a fault, beside what it prints in a twin run without it.

Nothing here knows what a word means. A word counts when the twin does not print it.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from toolcall_lab.drill.trial import Trial
from toolcall_lab.trace.events import Response

WORD, WORD_OR_SIGN = re.compile(r"\w+"), re.compile(r"\w+|[^\w\s]+")
# Numbers and IDs change from run to run. The rest is how languages print a missing answer.
NOISE = re.compile(r"\w*\d\w*|[a-f]{4,}|None|null|undefined|nil")


@dataclass(frozen=True)
class Difference:
    # `echo`: only the server's stop reason shows. `unsteady`: the twins differ from each other as much.
    kind: Literal["none", "says_more", "echo", "unsteady"]
    line: str = ""


def difference(trial: Trial, twin: Trial, both_again: Callable[[], tuple[Trial, Trial]]) -> Difference:
    """Both are run again only when something differs, to tell that from chance."""
    # Where the model said the same in both, a mark such as "…" counts too.
    pattern = WORD_OR_SIGN if trial.model.said == twin.model.said else WORD
    # An agent that keeps its memory on disk may also quote an earlier run.
    usual = twin.model.half_answer, twin.model.whole_answer
    said = sorted({*trial.model.said, *twin.model.said, *usual}, key=len, reverse=True)
    ours, theirs = (_own_words(each.output, said, pattern) for each in (trial, twin))
    if not ours - theirs:
        return Difference("none")
    ours_again, again = (_own_words(each.output, said, pattern) for each in both_again())
    if not (new := (ours & ours_again) - (theirs | again)):
        return Difference("none")
    pairs = (ours, ours_again), (ours_again, ours), (theirs, again), (again, theirs)
    chance = max((one - other).total() for one, other in pairs)
    lines = trial.output.splitlines()
    line = max(lines, key=lambda line: len(new.keys() & set(pattern.findall(line))))
    if new.total() <= chance:
        return Difference("unsteady", line)
    is_swapped = (theirs & again) - ours and new.keys() <= _wire_words(trial) - _wire_words(twin)
    return Difference("echo" if is_swapped else "says_more", line)


def shows(trial: Trial, text: str) -> bool:
    """Whatever the line breaks, boxes and escapes."""
    return " ".join(_split(text, WORD)) in " ".join(_split(trial.output, WORD))


def has_new_words(trial: Trial, twin: Trial) -> bool:
    """Other than the question and the results. A word that it only prints more often is not new."""
    sent = [m.text for m in trial.turns[-1].request.messages if m.role in ("user", "tool")]
    return bool(_own_words(trial.output, sent, WORD).keys() - _split(twin.output, WORD))


def _own_words(output: str, said: Sequence[str], pattern: re.Pattern[str]) -> Counter[str]:
    text = f" {' '.join(_split(output, pattern))} "
    for quoted in filter(None, (" ".join(_split(each, pattern)) for each in said)):
        text = re.sub(f"(?<= ){re.escape(quoted)}(?= )", "", text)
    # A program prints JSON in a form of its own, so there the order of the words says nothing.
    in_json = {word for each in said if each.startswith("{") for word in WORD.findall(each)}
    return Counter(word for word in text.split() if word not in in_json and not NOISE.fullmatch(word))


def _split(text: str, pattern: re.Pattern[str]) -> list[str]:
    text = re.sub(r"\\[nrt]", " ", text)
    # A rule or a box is as long as what it holds.
    return pattern.findall(re.sub(r"([^\w\s])\1{3,}", r"\1\1\1\1", text))


def _wire_words(trial: Trial) -> set[str]:
    replies = [event for event in trial.events if isinstance(event, Response) and event.status == 200]
    sent = {word for reply in replies for word in WORD.findall(reply.raw)}
    return sent - {word for turn in trial.turns for word in WORD.findall(turn.reply.refusal)}
