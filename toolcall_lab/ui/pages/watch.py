"""The Watch page's own side: the conversations of a watched agent, or the rows of the last drill."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.drill.report import Report, Row, last_kept
from toolcall_lab.host import Watching, host
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.panel.cards import chip
from toolcall_lab.ui.panel.frame import select_view, shown_runs
from toolcall_lab.ui.panel.views import RUN_VIEWS
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.visitor import current_visitor, t

VIEWS = {name: view for name, view in RUN_VIEWS.items() if name != "graph"}
MAX_LISTED, TITLE_CHARACTERS = 30, 60
POLL_SECONDS = 0.4
MOODS = {"passed": "good", "failed": "bad", "not_observed": ""}
COMMANDS = "toolcall-lab watch -- python my_agent.py\ntoolcall-lab drill -- python my_agent.py"


@dataclass
class Choice:
    """With nothing chosen, the panel follows the newest conversation, or shows the first failure."""

    conversation: str = ""
    fault: str = ""
    report: Report | None = None  # The one whose trace is on show.


def draw_watched() -> None:
    visitor = current_visitor()
    # Traces of the host's own agent are for the host alone.
    watching, report = (host().watching, last_kept()) if visitor.solo else (None, None)
    choice = visitor.browser.part(Choice)
    if (query := links.arriving()) is not None:
        select_view(query.get("view", ""))
        choice.conversation, choice.fault = query.get("conversation", ""), query.get("fault", "")
    if watching:
        watching.was_opened.set()
        _redraw_on_change(lambda: _state_of(watching), _state_of(watching), POLL_SECONDS)
        _draw_conversations(watching, choice)
        return
    if visitor.solo:
        _redraw_on_change(last_kept, report, 2)
    if report:
        _draw_report(report, choice)
    else:
        st.code(COMMANDS, None, wrap_lines=True)
        st.markdown(t("watch.how" if visitor.solo else "watch.how_elsewhere"))


def _state_of(watching: Watching) -> object:
    watching.conversations.kept()  # Brings quiet ones to rest.
    return watching.conversations.version, watching.status


def _redraw_on_change(look: Callable[[], object], drawn: object, seconds: float) -> None:
    @st.fragment(run_every=seconds)
    def poll() -> None:
        if not current_visitor().drawing_page and (now := look()) is not drawn and now != drawn:
            st.rerun()

    poll()


def _draw_conversations(watching: Watching, choice: Choice) -> None:
    kept = watching.conversations.kept()[::-1]
    state = "exited" if watching.status is not None else "running" if watching.has_command else "listening"
    st.html(h.p(".lab.note", role="status")[t(f"watch.{state}", status=watching.status)])
    if not kept:
        return
    chosen = next((each for each in kept if str(each.number) == choice.conversation), None)
    on_show = chosen or kept[0]
    _show(on_show.log, {"conversation": choice.conversation} if chosen else {})
    with st.container(key="conversations", gap="xxsmall"):
        for each in kept[:MAX_LISTED]:
            run, question = each.run, next(iter(each.run.questions), "")
            notices = sum(len(call.notices) for call in run.model_calls)
            facts = [run.ending or "…", f"{t('panel.model_calls')} {len(run.model_calls)}"]
            facts += [t("watch.notices", count=notices)] * bool(notices)
            title = f"**{each.number}.** {plain(question[:TITLE_CHARACTERS])}"
            st.button(
                f"{title} :small[{plain(' · '.join(facts))}]",
                key=f"choice-conversation-{each.number}",
                type="primary" if each is on_show else "secondary",
                width="stretch",
                wrap=True,
                on_click=_choose,
                args=[choice, "conversation", str(each.number)],
            )
    if len(kept) > MAX_LISTED:
        st.caption(t("watch.older", count=len(kept) - MAX_LISTED))
    if chosen:
        st.button(
            t("watch.follow"),
            key="follow",
            type="tertiary",
            on_click=_choose,
            args=[choice, "conversation", ""],
        )


def _draw_report(report: Report, choice: Choice) -> None:
    visitor = current_visitor()
    traced = [row for row in report.rows if row.events]
    first = next((row for row in traced if row.verdict.mark == "failed"), traced[0] if traced else None)
    on_show = next((row for row in traced if row.fault == choice.fault), first)
    shown = shown_runs()
    if on_show and (
        choice.report is not report or not shown or shown.link not in ({}, {"fault": on_show.fault})
    ):
        _show(EventLog(on_show.events), {"fault": on_show.fault})
    choice.report = report
    call = h.code[f"{report.tool} {json.dumps(report.arguments, ensure_ascii=False)}"]
    when = t("watch.drilled_at", time=f"{report.made_at:%Y-%m-%d %H:%M}")
    st.html(h.div(".lab")[h.b[report.tally(visitor.language)], h.p(".note")[when, " ", call]])
    with st.container(key="faults", gap="xxsmall"):
        for row in report.rows:
            _draw_row(row, choice, is_on_show=row is on_show)


def _draw_row(row: Row, choice: Choice, *, is_on_show: bool) -> None:
    visitor, mark = current_visitor(), row.verdict.mark
    with st.container(
        key=f"box-fault-{row.fault}",
        border=is_on_show,
        horizontal=True,
        gap="xsmall",
        vertical_alignment="center",
    ):
        st.button(
            row.fault,
            key=f"fault-{row.fault}",
            size="small",
            disabled=not row.events,
            on_click=_choose,
            args=[choice, "fault", row.fault],
        )
        st.html(h.div(".lab")[chip(t(f"drill.{mark}"), MOODS[mark])], width="content")
        if is_on_show or not row.events:
            fix = h.p(".note")[row.fix(visitor.language)] if mark != "passed" else None
            st.html(h.div(".lab.whole-row")[h.p[row.verdict.reason(visitor.language)], fix])
        if is_on_show and row.lesson in load_lessons(visitor.language):
            st.page_link(
                visitor.pages[row.lesson],
                icon=":material/arrow_forward:",
                query_params={"lang": visitor.language},
            )


def _choose(choice: Choice, what: str, name: str) -> None:
    setattr(choice, what, name)
    current_visitor().browser.clear(current_visitor().page)


def _show(log: EventLog, link: dict[str, str]) -> None:
    visitor, shown = current_visitor(), shown_runs()
    if not (shown and shown.logs[0] is log and shown.link == link):
        visitor.browser.show(visitor.page, ShownRuns([log], link=link))
