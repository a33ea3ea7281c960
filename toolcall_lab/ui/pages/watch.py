"""The Watch page's own side: the conversations of a watched agent, or the rows of the last drill."""

import json
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import htpy as h
import streamlit as st

from toolcall_lab.drill.report import Report, last_kept
from toolcall_lab.host import Watching, host
from toolcall_lab.text import shortened
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.fault_rows import draw_fault_rows
from toolcall_lab.ui.panel.views import RUN_VIEWS
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import Place, current_visitor, t

if TYPE_CHECKING:
    from toolcall_lab.watch.conversation import Conversation

VIEWS = {name: view for name, view in RUN_VIEWS.items() if name != "graph"}
MAX_LISTED, TITLE_CHARACTERS = 30, 60
POLL_SECONDS, STAY_SECONDS = 0.4, 3
COMMANDS = "toolcall-lab watch -- python my_agent.py\ntoolcall-lab drill -- python my_agent.py"


def draw_watched() -> None:
    visitor = current_visitor()
    # Traces of the host's own agent are for the host alone.
    watching, report = (host().watching, last_kept()) if visitor.solo else (None, None)
    if (opened := visitor.browser.shelf.get(visitor.place.run_id)) and opened.file:
        st.html(h.p(".lab.verdict.opened", role="status")[t("watch.opened", file=opened.file)])
    if watching:
        watching.was_opened.set()
        _redraw_on_change(lambda: _state_of(watching), _state_of(watching), POLL_SECONDS)
        report = report if report and report.made_at.timestamp() > watching.started_at else None
        shows_drill = bool(report and (_chosen("fault") or not watching.conversations.kept()))
        _draw_conversations(watching, has_the_panel=not shows_drill)
        if report:
            _draw_report(report, has_the_panel=shows_drill)
        return
    if visitor.solo:
        _redraw_on_change(last_kept, report, 2)
    if report:
        _draw_report(report)
    else:
        st.code(COMMANDS, None, wrap_lines=True)
        st.markdown(t("watch.how" if visitor.solo else "watch.how_elsewhere"))


def _state_of(watching: Watching) -> object:
    watching.conversations.kept()  # Takes in what the probe has seen.
    runs = watching.conversations.tool_runs
    return watching.conversations.version, runs and runs.version, watching.status, last_kept()


def _redraw_on_change(look: Callable[[], object], drawn: object, seconds: float) -> None:
    @st.fragment(run_every=seconds)
    def poll() -> None:
        if not current_visitor().drawing_page and (now := look()) is not drawn and now != drawn:
            st.rerun()

    poll()


def _draw_conversations(watching: Watching, *, has_the_panel: bool) -> None:
    kept = watching.conversations.kept()[::-1]
    state = "exited" if watching.status is not None else "running" if watching.has_command else "listening"
    st.html(h.p(".lab.note", role="status")[t(f"watch.{state}", status=watching.status)])
    if not kept:
        return
    number = _chosen("conversation")
    chosen = next((each for each in kept if str(each.number) == number), None)
    on_show = (chosen or _active(kept)) if has_the_panel and not current_visitor().place.run_id else None
    if on_show:
        _show(KeptRun([on_show.log], link={"conversation": number} if number.isdecimal() else {}))
    if number and not chosen:
        st.html(h.p(".lab.verdict.gone", role="status")[t("watch.gone")])
    listed = st.session_state.get("conversations-listed", MAX_LISTED)
    with st.container(key="conversations", gap="xxsmall"):
        for each in [c for at, c in enumerate(kept) if at < listed or c is on_show]:
            run, question = each.run, next(iter(each.run.questions), "")
            notices = sum(len(call.notices) for call in run.model_calls)
            facts = [run.ending or "…", f"{t('panel.model_calls')} {len(run.model_calls)}"]
            facts += [t("watch.notices", count=notices)] * bool(notices)
            title = f"**{each.number}.** {plain(shortened(question, TITLE_CHARACTERS))}"
            st.button(
                f"{title} :small[{plain(' · '.join(facts))}]",
                key=f"choice-conversation-{each.number}",
                type="primary" if each is on_show else "secondary",
                width="stretch",
                wrap=True,
                on_click=_choose,
                args=["conversation", str(each.number)],
            )
    if len(kept) > listed:
        st.button(
            t("watch.older", count=len(kept) - listed),
            key="list-older",
            type="tertiary",
            on_click=lambda: st.session_state.update({"conversations-listed": listed * 4}),
        )
    if number or not on_show:
        st.button(
            t("watch.follow"),
            key="follow",
            type="tertiary",
            on_click=_choose,
            args=["conversation", ""],
        )


def _active(kept: "list[Conversation]") -> "Conversation":
    """Among several that are active at once, it stays with one."""
    now, followed = time.monotonic(), st.session_state.get("conversation-followed")
    active = [c for c in kept if c.in_flight or (c.log.busy and now - c.last_heard < STAY_SECONDS)]
    latest = max(active or kept, key=lambda c: (c.number == followed and bool(active), c.last_heard))
    st.session_state["conversation-followed"] = latest.number
    return latest


def _draw_report(report: Report, *, has_the_panel: bool = True) -> None:
    visitor = current_visitor()
    traced = [row for row in report.rows if row.events]
    first = next((row for row in traced if row.verdict.mark == "failed"), traced[0] if traced else None)
    chosen = next((row for row in traced if row.fault == _chosen("fault")), None)
    on_show = (chosen or first) if has_the_panel and not visitor.place.run_id else None
    if on_show:
        link = {"fault": on_show.fault} if chosen else {}
        _show(KeptRun([EventLog(on_show.events)], link=link, title=on_show.fault))
    call = h.code[f"{report.tool} {json.dumps(report.arguments, ensure_ascii=False)}"]
    when = t("watch.drilled_at", time=f"{report.made_at:%Y-%m-%d %H:%M}")
    st.html(h.div(".lab")[h.b[report.tally(visitor.language)], h.p(".note")[when, " ", call]])
    draw_fault_rows(report.rows, on_show, lambda row: _choose("fault", row.fault), {})


def _chosen(what: str) -> str:
    """With nothing chosen, the panel follows the active conversation, or shows the first failure."""
    visitor = current_visitor()
    place = visitor.place
    return (visitor.address if place.found and not place.watched else place.link).get(what, "")


def _choose(what: str, name: str) -> None:
    visitor = current_visitor()
    visitor.place = Place(link={what: name} if name else {}, view=visitor.place.view)


def _show(watched: KeptRun) -> None:
    """A trace file that was opened here stays on show until something is chosen."""
    place = current_visitor().place
    if not place.run_id:
        place.watched, place.link = watched, watched.link
