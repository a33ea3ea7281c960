"""One run in the three formats, side by side."""

import json
from functools import cache

import htpy as h

from toolcall_lab.text import Language, say, shortened

SHOWN_CHARACTERS = 36


@cache
def formats_table(scenario: str, language: Language) -> str:
    from toolcall_lab.course.format_fields import fields_by_format

    columns = fields_by_format(scenario, language)
    head = h.tr[(h.th(scope="col")[say(f"format.title_{name}", language)] for name in columns)]
    rows = [
        h.tbody[
            h.tr[h.th(scope="rowgroup", colspan=len(columns))[say(f"format.field_{field}", language)]],
            h.tr[[h.td[[_pair(*pair) for pair in column[field]]] for column in columns.values()]],
        ]
        for field in columns["chat"]
    ]
    return str(
        h.div(".lab")[
            h.table(".formats")[h.thead[head], rows], h.p(".note")[say("format.from_runs", language)]
        ]
    )


def _pair(key: str, value: object) -> h.Renderable:
    text = json.dumps(value, ensure_ascii=False)
    shown = text if len(text) <= SHOWN_CHARACTERS else shortened(text, SHOWN_CHARACTERS // 2, end=1)
    return h.code[h.b[key], f": {shown}"]
