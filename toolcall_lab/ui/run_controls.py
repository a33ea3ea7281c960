"""The buttons that start a run, and the box for a question of one's own."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from toolcall_lab.ui import links
from toolcall_lab.ui.live_model import model_name
from toolcall_lab.ui.markup import plain, prose, tag
from toolcall_lab.ui.panel.frame import select_view
from toolcall_lab.ui.visitor import t, visitor


def draw_run_box(
    name: str, options: Mapping[str, str] | None = None, *, titled: bool = True
) -> dict[str, str]:
    """The options are those of a lesson's `run` block. Returns what the learner has chosen."""
    scenario, given = load_scenario(name, visitor().language), dict(options or {})
    key = "-".join(["run", name, *given.values()])
    with st.container(key=f"box-{key}", border=True, gap="xsmall"):
        text = st.container()
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            buttons = st.container(horizontal=True, gap="xsmall", width="content")
            given |= _choose_slots(scenario, key)
            if given.get("loop") == "choose":
                given["loop"] = choose_loop(f"loop-{key}")
        link = links.run_link(name, given)
        questions = [tag("div", "question", question) for question in scenario.questions(link)]
        text.html(
            tag("div", "lab", tag("div", "box-title", prose(scenario.title)) if titled else None, *questions)
        )

        def button(
            action: str, label: str, *, primary: bool = False, icon: str | None = None, **how: Any
        ) -> None:
            buttons.button(
                label,
                key=f"{action}-{key.removeprefix('run-')}",
                type="primary" if primary else "secondary",
                icon=icon,
                on_click=_run,
                args=[link, given.get("view", "messages")],
                kwargs=how,
            )

        step_first = "step" in given
        button("run", t("app.run"), primary=not step_first, icon=":material/play_arrow:")
        button("step", t("app.step"), primary=step_first, stepping=True)
        if (model := model_name()) and not (scenario.staged or scenario.bare or "bare" in link):
            button("live", t("app.run_live", model=plain(model[:24])), replies="live")
        if "play" in given:
            button("play", t("app.play"), replies="played")
    return link


def draw_question_box(*, loops: Sequence[str] = ("manual",), **how: Any) -> None:
    def ask() -> None:
        from toolcall_lab.ui import launch

        if question := (st.session_state["own-question"] or "").strip()[:MAX_QUESTION_CHARACTERS]:
            select_view("messages")
            launch.run_question(question, loops=loops, **how)

    model = model_name()
    with st.container(gap="xxsmall"):
        st.chat_input(
            t("app.own_question"), key="own-question", max_chars=MAX_QUESTION_CHARACTERS, on_submit=ask
        )
        st.caption(t("app.goes_to_model", model=plain(model)) if model else t("app.goes_to_you"))


def choose_loop(key: str) -> str:
    labels = {loop: t(f"panel.loop_{loop}") for loop in LOOPS}
    return st.segmented_control(
        t("app.loop"),
        LOOPS,
        default=LOOPS[0],
        format_func=labels.__getitem__,
        required=True,
        key=key,
        label_visibility="collapsed",
    )


def _choose_slots(scenario: Scenario, key: str) -> dict[str, str]:
    return {
        slot: st.selectbox(
            slot, values, key=f"slot-{key}-{slot}", label_visibility="collapsed", width=140, filter_mode=None
        )
        for slot, values in scenario.slots.items()
    }


def _run(link: dict[str, str], view: str, **how: Any) -> None:
    from toolcall_lab.ui import launch

    select_view(view)
    launch.run_scenario(link, **how)
