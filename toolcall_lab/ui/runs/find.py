"""Which run a tab shows. Nothing here starts, stops or drops one."""

import hmac
import re
import secrets
from collections.abc import Mapping

from toolcall_lab.analysis.moments import count_moments
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.trace.events import Paused
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.seat import waits_for_vote
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import Place, current_visitor

RUN_ID = re.compile("[0-9a-f]{12}")


def kept_run() -> KeptRun | None:
    visitor = current_visitor()
    return visitor.place.watched or visitor.browser.shelf.get(visitor.place.run_id)


def shown_run() -> KeptRun | None:
    """The same, unless it would give away a vote."""
    kept = kept_run()
    return None if kept and waits_for_vote(kept.scenario) else kept


def is_gone() -> bool:
    return bool(current_visitor().place.run_id) and kept_run() is None


def show(kept: KeptRun | None, view: str | None = None, *, found: bool = False) -> None:
    visitor = current_visitor()
    run_id, link = (kept.id, kept.link) if kept else ("", {})
    visitor.place = Place(run_id, link, view=view or visitor.place.view, found=found)
    visitor.browser.shelf.note_shown(visitor.page, run_id)


def keep(kept: KeptRun, view: str | None = None) -> None:
    """Give a run its address, and show it."""
    visitor = current_visitor()
    kept.id, kept.page = kept.id or _signed(secrets.token_hex(4)), visitor.page
    visitor.browser.shelf.add(kept)
    show(kept, view)


def arrive(query: Mapping[str, str], *, by_history: bool) -> Place:
    """Where an address leads. A link to a scenario is left for `start.open_link`."""
    visitor = current_visitor()
    shelf, link, run_id = visitor.browser.shelf, links.linked_run(query), query.get("run", "")
    place = Place("", link, links.linked_moment(query), query.get("view", ""), found=True)
    if place.view == "matrix" and query.get("format") in FORMAT_NAMES:
        place.format = query["format"]
    if not RUN_ID.fullmatch(run_id):
        run_id = ""
    if link and not (run_id and run_id == _signed(run_id[:8])):
        place.unopened, place.from_elsewhere = True, bool(run_id)
        return place
    names_nothing = query.keys() <= {"lang", "present", "view", "question"}
    if names_nothing and not by_history and (last := shelf.get(shelf.last_shown.get(visitor.page, ""))):
        run_id = last.id
    kept = shelf.get(run_id)
    if kept is None or kept.page == visitor.page:
        place.run_id, place.link = run_id, kept.link if kept else link
    shelf.note_shown(visitor.page, place.run_id)
    return place


def address() -> dict[str, str]:
    """The panel's part of the query."""
    place, kept = current_visitor().place, kept_run()
    if not (kept or place.run_id):
        return {"format": place.format} if place.format else {}
    query = dict(kept.link if kept else place.link)
    if place.run_id:
        query["run"] = place.run_id
    if place.moment:
        query["step"] = str(place.moment)
    elif kept and not kept.busy and any(map(is_at_step, kept.logs)):
        query["step"] = str(last_moment(kept))
    return query


def last_moment(kept: KeptRun) -> int:
    return max(count_moments(log.since()) for log in kept.logs)


def is_at_step(log: EventLog) -> bool:
    return isinstance(last := log.last, Paused) and last.kind == "step"


def _signed(start: str) -> str:
    """So even after a restart, a browser's own lost run can be told from an address that it was sent."""
    return start + hmac.digest(current_visitor().token.encode(), start.encode(), "sha256").hex()[:4]
