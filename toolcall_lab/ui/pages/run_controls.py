"""The buttons that start a run, and the box for a question of one's own."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Literal

import htpy as h
import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.course.scenarios import LOOPS, load_scenario
from toolcall_lab.text import Language, WordedError, shortened
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from toolcall_lab.ui.markup import plain, prose
from toolcall_lab.ui.panel.frame import PANEL, press_ticket
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.live_model import model_name
from toolcall_lab.ui.state.seat import votes_ended_by, waits_for_vote
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import one_of


def draw_run_box(name: str, options: Mapping[str, str], *, titled: bool = True) -> dict[str, str]:
    """The options are those of a lesson's `run` block. Returns what the learner has chosen."""
    visitor = current_visitor()
    scenario = load_scenario(name, visitor.language)
    is_held, view = waits_for_vote(name), options.get("view", "messages")
    locked = is_held and not votes_ended_by(name)
    key = "-".join([name, *options.values()])
    pickers = {slot: f"slot-run-{key}-{slot}" for slot in scenario.slots}
    if options.get("loop") == "choose":
        pickers["loop"] = f"loop-run-{key}"

    def chosen() -> dict[str, str]:
        # Read at the press: on a busy server, a choice and the press can arrive together.
        picked = {what: st.session_state[at] for what, at in pickers.items() if at in st.session_state}
        linked = visitor.link.get("format", "") if visitor.link.get("scenario") == name else ""
        return links.run_link(name, {"format": linked, **options, **picked})

    def run(**how: Any) -> None:
        start.run_scenario(chosen(), view=view, **how)
        if not (is_held or visitor.drawing_page):  # A page that was cut short may have no panel yet.
            st.rerun(PANEL)

    def button(action: str, label: str, icon: str | None = None, **how: Any) -> None:
        leads = action == ("step" if "step" in options else "run")
        kind: Literal["primary", "secondary"] = "primary" if leads else "secondary"
        st.button(
            label, key=f"{action}-{key}", type=kind, icon=icon, on_click=run, kwargs=how, disabled=locked
        )

    shown, place = find.shown_run(), visitor.place
    on_show = shown and shown.scenario == name
    if pickers and st.session_state.get(f"place-{key}") is not place:
        is_new = any(at not in st.session_state for at in pickers.values())
        st.session_state[f"place-{key}"] = place
        if on_show and (place.found or is_new):
            for what in pickers.keys() & place.link.keys():
                st.session_state[pickers[what]] = place.link[what]

    def describe(where: DeltaGenerator) -> None:
        link, classes = chosen(), "lab whole-row on-show" if on_show else "lab whole-row"
        ticket = None if is_held else press_ticket(key, view, partial(start.run_scenario, link, view=view))
        description = _description(visitor.language, tuple(link.items()), titled, locked)
        where.html(h.div(class_=classes, data_scenario=name, data_press=ticket)[description])

    box = st.container(
        key=f"box-run-{key}", border=True, horizontal=True, gap="xsmall", vertical_alignment="center"
    )
    with box:
        if pickers:
            top = st.empty()  # Filled last: after a restart, a choice is known only once its picker is drawn.
        else:
            describe(box)
        button("run", t("app.run"), ":material/play_arrow:")
        button("step", t("app.step"), stepping=True)
        if (model := model_name()) and not (scenario.staged or scenario.bare or "bare" in chosen()):
            button("live", t("app.run_live", model=plain(shortened(model, 24))), replies="live")
        if "play" in options:
            button("play", t("app.play"), replies="played")
        for slot, values in scenario.slots.items():
            st.selectbox(
                slot, values, key=pickers[slot], label_visibility="collapsed", width=140, filter_mode=None
            )
        if "loop" in pickers:
            _choose_loop(pickers["loop"])
    if pickers:
        describe(top)
    return chosen()


@cache
def _description(language: Language, link: tuple[tuple[str, str], ...], titled: bool, locked: bool) -> Markup:
    scenario = load_scenario(dict(link)["scenario"], language)
    title = h.div(".box-title")[prose(scenario.title)] if titled else None
    questions = (h.div(".question")[question] for question in scenario.questions(dict(link)))
    return Markup(h.fragment[title, *questions, h.p(".note")[t("panel.held_run")] if locked else None])


def draw_question_input(placeholder: str, key: str, ask: Callable[[str], str | None]) -> None:
    """`ask` may return a reason for refusing the question, which then stays in the box."""

    def submit() -> None:
        typed = st.session_state[key] or ""
        if not (question := typed.strip()):
            return
        too_long = len(question) > MAX_QUESTION_CHARACTERS  # `max_chars` would drop a paste without a word.
        try:
            refusal = t("prompt.bad_question", limit=MAX_QUESTION_CHARACTERS) if too_long else ask(question)
        except WordedError as error:
            refusal = plain(error.message(current_visitor().language))
        if refusal:
            st.session_state[key], st.session_state[f"{key}-refusal"] = typed, refusal

    st.chat_input(placeholder, key=key, on_submit=submit)
    if refusal := st.session_state.pop(f"{key}-refusal", None):
        st.warning(refusal)


def draw_question_box(
    *,
    loops: Sequence[str] = ("manual",),
    independent: bool = False,
    own_tools: bool = False,
    set_up: Callable[[], Mapping[str, Any]] = dict,
) -> None:
    """`set_up` gives options for the run. It may load LangChain, so it waits for a question."""

    def ask(question: str) -> None:
        start.run_question(question, loops=loops, independent=independent, own_tools=own_tools, **set_up())

    model = model_name()
    with st.container(gap="xxsmall"):
        draw_question_input(t("app.own_question"), "own-question", ask)
        if own_tools and current_visitor().toolbox:
            who = t("playground.goes_to", model=plain(model)) if model else t("app.goes_to_you")
            st.caption(f"{who} {t('own_tools.on_compare')}")
        else:
            st.caption(t("app.goes_to_model", model=plain(model)) if model else t("app.goes_to_you"))


def _choose_loop(key: str) -> None:
    one_of(t("app.loop"), {loop: t(f"panel.loop_{loop}") for loop in LOOPS}, key=key)
