"""The Diagnose view: what looks wrong in a run, then the six checkpoints."""

import htpy as h

from toolcall_lab.analysis.diagnosis import Checkpoint, checkpoints
from toolcall_lab.analysis.findings import Finding, findings
from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import call_label, chip

MAX_SHOWN = 10
CHIPS = {"fine": "good", "look": "bad", "not_reached": "", "unseen": ""}


def diagnosis_html(run: Transcript, language: Language) -> h.Renderable:
    found = findings(run)
    more = len(found) - MAX_SHOWN
    rows = [_checkpoint(number, each, language) for number, each in enumerate(checkpoints(run, language), 1)]
    questions = run.questions
    about = say("finding.about", language, count=len(questions))
    return h.div(".diagnosis")[
        h.p(".note")[about, " ", h.q[shortened(questions[-1], 120)]] if questions[1:] else None,
        *(_finding(finding, language) for finding in found[:MAX_SHOWN]),
        h.p(".note")[say("finding.more", language, count=more)] if more > 0 else None,
        h.table(".checkpoints")[rows],
        h.p(".note")[say("finding.caveat" if found else "finding.none", language)],
    ]


def _finding(finding: Finding, language: Language) -> h.Renderable:
    stage = chip(say(f"finding.stage_{finding.stage}", language), "bad")
    evidence = h.div(".evidence")[
        h.span(".note")[say("finding.model_call", language, number=finding.model_call)],
        call_label(finding.call) if finding.call else None,
        h.q[finding.quote],
    ]
    return h.div(".card.finding", data_kind=finding.kind)[
        h.div(".card-head")[h.b[finding.title(language)], stage],
        evidence,
        h.p(".hint")[finding.hint(language)],
    ]


def _checkpoint(number: int, checkpoint: Checkpoint, language: Language) -> h.Renderable:
    return h.tr(class_=checkpoint.status)[
        h.th(scope="row")[f"{number}. {say(f'finding.place_{checkpoint.place}', language)}"],
        h.td[checkpoint.fact],
        h.td[chip(say(f"finding.status_{checkpoint.status}", language), CHIPS[checkpoint.status])],
    ]
