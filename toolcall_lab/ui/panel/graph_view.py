"""The compiled graph's own nodes and edges, in a row, with the active node lit."""

import htpy as h

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript

START, END = "__start__", "__end__"
MAX_EDGES = 20
STEP, NODE_WIDTH, NODE_HEIGHT, MIDDLE, ARC = 150, 104, 54, 92, 66


def graph_picture(run: Transcript, language: Language) -> h.Renderable:
    edges = run.started.edges[:MAX_EDGES] if run.started else ()
    names = [START]
    for name in names:  # Grows as it goes: the nodes in the order in which they can be reached.
        names += sorted({end for start, end, _ in edges if start == name} - {*names, END})
    places = {name: at for at, name in enumerate([*names, END])}
    active = active_node(run)
    tip = h.path(d="M0 0 10 5 0 10z")
    marker = h.marker(
        id="tip", viewBox="0 0 10 10", refX=8, refY=5, markerWidth=5, markerHeight=5, orient="auto"
    )[tip]
    arrows = [
        h.path(
            class_="edge conditional" if conditional else "edge",
            d=_curve(places[start], places[end]),
            marker_end="url(#tip)",
        )
        for start, end, conditional in edges
        if start in places and end in places
    ]
    state = "waiting" if run.paused else "active"
    nodes = [_node(name, at, state if name == active else "") for name, at in places.items()]
    box = f"0 0 {STEP * (len(places) - 1) + NODE_WIDTH + 8} {MIDDLE * 2}"
    label = say("panel.active_node", language, node=_label(active))
    svg = h.svg(".graph", viewBox=box, role="img", aria_label=label)[marker, *arrows, *nodes]
    # `st.html` strips SVG, so it travels as plain text in an attribute, and `page.js` unpacks it.
    return h.div(data_svg="".join(svg.iter_chunks()))


def active_node(run: Transcript) -> str:
    if run.paused:
        return run.paused.node
    reached_end = run.ending in ("answered", "no_answer", "truncated", "refused", "paused")
    return END if reached_end else run.node or START


def _centre(place: int) -> int:
    return 4 + NODE_WIDTH // 2 + STEP * place


def _node(name: str, place: int, state: str) -> h.Renderable:
    x, kind = _centre(place), "end" if name in (START, END) else "model" if name == "model" else "code"
    corner = NODE_HEIGHT // 2 if kind == "end" else 10
    box = h.rect(
        x=x - NODE_WIDTH // 2, y=MIDDLE - NODE_HEIGHT // 2, width=NODE_WIDTH, height=NODE_HEIGHT, rx=corner
    )
    return h.g(class_=f"node {kind} {state}")[box, h.text(x=x, y=MIDDLE)[_label(name)]]


def _curve(start: int, end: int) -> str:
    """Straight to a neighbour, over the top to skip ahead, and underneath to go back."""
    x1, x2 = _centre(start), _centre(end)
    if end == start + 1:
        return f"M{x1 + NODE_WIDTH // 2} {MIDDLE} H{x2 - NODE_WIDTH // 2 - 2}"
    if end == start:
        x1, x2 = x1 - 10, x2 - 42
    side = -1 if end > start else 1
    y = MIDDLE + side * (NODE_HEIGHT // 2 + 2)
    return f"M{x1} {y} C{x1} {y + side * ARC} {x2} {y + side * ARC} {x2} {y}"


def _label(name: str) -> str:
    return {START: "START", END: "END"}.get(name) or " ".join(name.partition(".")[0].split())[:10]
