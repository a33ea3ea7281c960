"""The URL says what the page shows, so that a slide can link to it. It holds only IDs and known names."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from toolcall_lab.course.scenarios import LOOPS, load_scenario, scenario_names
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.ui.state.visitor import current_visitor


def href(page: str, **query: str) -> str:
    return f"./{page}?{urlencode({'lang': current_visitor().language, **query})}"


def run_link(scenario: str, choices: Mapping[str, str]) -> dict[str, str]:
    """The part of a query that names a run. Whatever is not one of the scenario's options is dropped."""
    found = load_scenario(scenario, current_visitor().language)
    allowed: dict[str, list[str]] = {**found.slots, "format": list(FORMAT_NAMES)}
    if found.comparable:
        allowed |= {"loop": list(LOOPS), "bare": [] if found.recorded else ["1"]}
    return {
        "scenario": scenario,
        **{name: choices[name] for name in allowed if choices.get(name) in allowed[name]},
    }


def linked_run(query: Mapping[str, str]) -> dict[str, str]:
    return run_link(query["scenario"], query) if query.get("scenario") in scenario_names() else {}


def linked_moment(query: Mapping[str, str]) -> int | None:
    step = query.get("step", "")
    return int(step) if step.isascii() and step.isdigit() and len(step) < 4 and int(step) else None


def hand_to_page() -> str:
    """The address, for `page.js` to write."""
    query = current_visitor().address = _query()
    return urlencode(query)


def write() -> None:
    """Streamlit's copy of the address lags behind the feed's presses, so both copies are compared."""
    visitor, query = current_visitor(), _query()
    if not query == visitor.address == st.query_params.to_dict():
        st.query_params.from_dict(query)
        visitor.address = query


def _query() -> dict[str, str]:
    visitor = current_visitor()
    query = {"lang": visitor.language, **visitor.panel_query}
    if visitor.question:
        query["question"] = visitor.question
    if visitor.section:
        query["section"] = visitor.section
    if visitor.browser.presenting:
        query["present"] = "1"
    return query
