"""The compiled graph's own nodes and edges, with the active node lit."""

import re
from dataclasses import dataclass

from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript

START, END = "__start__", "__end__"
MAX_EDGES = 40
LIT = "fill:#4349c7,stroke:#4349c7,color:#fff,stroke-width:3px,font-weight:bold"
WAITING = "fill:#ffe9b8,stroke:#a15c00,color:#3d2500,stroke-width:3px,stroke-dasharray:6 4,font-weight:bold"


@dataclass(frozen=True)
class GraphPicture:
    mermaid: str
    description: str

    def draw(self, place: DeltaGenerator) -> DeltaGenerator:
        return place.mermaid_chart(self.mermaid, alt=self.description)


def graph_picture(run: Transcript, language: Language) -> GraphPicture:
    edges = sorted(run.started.edges if run.started else (), key=lambda edge: edge[0] != START)[:MAX_EDGES]
    ids = {
        name: f"n{at}" for at, name in enumerate(dict.fromkeys(name for edge in edges for name in edge[:2]))
    }
    active = active_node(run)
    lines = ["flowchart LR"]
    for name, node_id in ids.items():
        label = _label(name)
        lines.append(f'{node_id}(["{label}"])' if name in (START, END) else f'{node_id}["{label}"]')
    lines += [
        f"{ids[start]} {'-.->' if conditional else '-->'} {ids[end]}" for start, end, conditional in edges
    ]
    if active in ids:
        lines.append(f"style {ids[active]} {WAITING if run.paused else LIT}")
    return GraphPicture("\n".join(lines), say("panel.active_node", language, node=_label(active)))


def active_node(run: Transcript) -> str:
    if run.paused:
        return run.paused.node
    reached_end = run.ending in ("answered", "no_answer", "truncated", "refused", "paused")
    return END if reached_end else run.node or START


def _label(name: str) -> str:
    # A name from an opened file must not become Mermaid syntax.
    return {START: "START", END: "END"}.get(name) or re.sub(r"[^\w.]", " ", name)[:40]
