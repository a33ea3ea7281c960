"""What is wrong with an answer: a phrase that it lacks or must not hold, or a fact that nobody gave it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from toolcall_lab.analysis import mentions
from toolcall_lab.evaluation import phrases
from toolcall_lab.evaluation.arguments import towns_in
from toolcall_lab.evaluation.cases import Case
from toolcall_lab.text import shortened
from toolcall_lab.trace.events import Prompt
from toolcall_lab.trace.transcript import Transcript

CLAUSE_END = re.compile(r"[.;!?](?!\d)|,(?!\d)|\n|\b(?:and|but|while|whereas|than)\b|이고|이며|보다")


@dataclass(frozen=True)
class Fault:
    kind: Literal["missing", "denied", "forbidden", "unsourced", "misplaced", "doubtful", "perhaps_forbidden"]
    quote: str

    @property
    def is_certain(self) -> bool:
        return self.kind not in ("doubtful", "perhaps_forbidden")


def answer_faults(case: Case, run: Transcript, answer: str) -> Iterator[Fault]:
    results = "\n".join(call.result_text or "" for call in run.calls)
    for group in case.required:
        reading = phrases.required_reading(answer, group, results)
        if reading != "said":
            yield Fault("missing" if reading == "absent" else reading, " OR ".join(group))
    for phrase in case.forbidden:
        reading = phrases.forbidden_reading(answer, phrase)
        if reading in ("said", "doubtful"):
            yield Fault("forbidden" if reading == "said" else "perhaps_forbidden", phrase)
    if case.calls:  # Otherwise the model is meant to answer from what it knows.
        yield from _unsourced(answer, f"{results}\n{_given(case, run)}")
        yield from _misplaced(answer, run)


def _given(case: Case, run: Transcript) -> str:
    assert run.started
    given = [entry.text for entry in run.entries if isinstance(entry, Prompt)]
    given += [*sum(case.required, ()), str(run.started.today)]
    if any(call.outcome != "ok" for call in run.calls):  # "Try an ID such as ORD-1001."
        given += [json.dumps(tool.parameters) for tool in run.started.tools]
    return "\n".join(given)


def _unsourced(answer: str, sources: str) -> Iterator[Fault]:
    """Other numbers are left alone, since an answer may convert or add them."""
    known_days, digits = mentions.days(sources), set(re.findall(r"\d+", sources))
    new = [written for day, written in mentions.days(answer).items() if day not in known_days]
    new += sorted(each for each in mentions.identifiers(answer) if each.partition("-")[2] not in digits)
    new += sorted(set(towns_in(answer)) - set(towns_in(sources)))
    return (Fault("unsourced", each) for each in new)


def _misplaced(answer: str, run: Transcript) -> Iterator[Fault]:
    """A clause about one town, with a figure that only another town's result holds."""
    figures: dict[str, set[str]] = {}
    for line in (line for call in run.calls for line in (call.result_text or "").splitlines()):
        if len(towns := towns_in(line)) == 1:
            figures.setdefault(towns[0], set()).update(mentions.values(line))
    for clause in CLAUSE_END.split(answer) if len(figures) > 1 else ():
        if len(towns := towns_in(clause)) == 1:
            others = set().union(*figures.values()) - figures.get(towns[0], set())
            if others & mentions.values(clause).keys():
                yield Fault("misplaced", shortened(clause.strip(), 120))
