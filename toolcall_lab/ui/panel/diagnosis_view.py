"""The Diagnose view: what looks wrong in a run, then the six checkpoints."""

from toolcall_lab.analysis.diagnosis import Checkpoint, checkpoints
from toolcall_lab.analysis.findings import Finding, findings
from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import call_label, chip
from toolcall_lab.ui.widgets.markup import Html, tag

MAX_SHOWN = 10
CHIPS = {"fine": "good", "look": "bad", "not_reached": ""}


def diagnosis_html(run: Transcript, language: Language) -> Html:
    found = findings(run)
    more = len(found) - MAX_SHOWN
    rows = [_checkpoint(number, each, language) for number, each in enumerate(checkpoints(run, language), 1)]
    return tag(
        "div",
        "diagnosis",
        *(_finding(finding, language) for finding in found[:MAX_SHOWN]),
        tag("p", "note", say("finding.more", language, count=more)) if more > 0 else None,
        tag("table", "checkpoints", *rows),
        tag("p", "note", say("finding.caveat" if found else "finding.none", language)),
    )


def _finding(finding: Finding, language: Language) -> Html:
    stage = chip(say(f"finding.stage_{finding.stage}", language), "bad")
    evidence = tag(
        "div",
        "evidence",
        tag("span", "note", say("finding.model_call", language, number=finding.model_call)),
        call_label(finding.call) if finding.call else None,
        tag("q", "", finding.quote),
    )
    return tag(
        "div",
        "card finding",
        tag("div", "card-head", tag("b", "", finding.title(language)), stage),
        evidence,
        tag("p", "hint", finding.hint(language)),
        data_kind=finding.kind,
    )


def _checkpoint(number: int, checkpoint: Checkpoint, language: Language) -> Html:
    return tag(
        "tr",
        checkpoint.status,
        tag("th", "", f"{number}. {say(f'finding.place_{checkpoint.place}', language)}", scope="row"),
        tag("td", "", checkpoint.fact),
        tag("td", "", chip(say(f"finding.status_{checkpoint.status}", language), CHIPS[checkpoint.status])),
    )
