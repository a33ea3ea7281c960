"""The app that a tutorial would write: 60 elements, and a cached agent that streams inside the script.

Its model is the lab's script at the normal pace, in the same process, so neither side pays for a network.
"""

import json
from typing import Any

import httpx2
import streamlit as st
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.sources.scripted import scripted_source
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.ui.state.browser import PACES
from tools.pocket import lookup_order_status

SCENARIO = load_scenario("order-status", "en")
ROWS = 12  # Five elements each.


@st.cache_resource
def agent() -> Any:
    server = scripted_source(SCENARIO.script({}), PACES["normal"]).server

    def reply(request: httpx2.Request) -> httpx2.Response:
        asked = FORMATS["chat"].request(json.loads(request.content), request.content.decode())
        return server.send(asked, RequestContext(lambda event: None))

    client = httpx2.Client(transport=httpx2.MockTransport(reply))
    settings: dict[str, Any] = {"model": "script", "api_key": "unused", "http_client": client}
    return create_agent(ChatOpenAI(**settings), [lookup_order_status])


text, panel = st.columns(2)
with text:
    for row in range(ROWS):
        st.subheader(f"Section {row}")
        st.markdown("A paragraph with **bold** text and `code`, about as long as one in a lesson.")
        st.code("def add(a: int, b: int) -> int:\n    return a + b")
        st.caption("A caption")
        st.button("Run", key=f"run-{row}")
if st.session_state["run-0"]:
    [question] = SCENARIO.questions({})
    panel.text(f"user: {question}")
    places: dict[str, tuple[Any, str]] = {}
    for message, _ in agent().stream({"messages": [("user", question)]}, stream_mode="messages"):
        place, written = places.get(message.id) or (panel.empty(), "")
        written += message.text + "".join(c["args"] or "" for c in getattr(message, "tool_call_chunks", ()))
        place.text(written)
        places[message.id] = place, written
