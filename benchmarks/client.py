"""A browser tab without the browser: it speaks Streamlit's websocket protocol."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Callable
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

PATIENCE_SECONDS = 180
FINISHED = ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY


class Tab:
    def __init__(self, url: str) -> None:
        self.address = url.removeprefix("http://")
        self.cookie = f"toolcall_lab={secrets.token_urlsafe(32)}"
        self.elements: dict[tuple[int, ...], Element] = {}
        self._fresh: set[tuple[int, ...]] = set()  # The elements that this rerun has sent.
        self._owners: dict[tuple[int, ...], str] = {}  # Each element's fragment.
        self._page, self._page_hash, self.query = "", "", ""
        self._values: dict[str, WidgetState] = {}
        self._fragments: dict[str, str] = {}  # By widget.
        self._cached: dict[str, ForwardMsg] = {}
        self._socket: ClientConnection
        self._feed: ClientConnection

    async def connect(self) -> None:
        self._socket = await connect(
            f"ws://{self.address}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            additional_headers={"cookie": self.cookie, "origin": f"http://{self.address}"},
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            max_size=None,
        )

    async def close(self) -> None:
        await self._socket.close()

    async def open(self, page: str, query: str = "") -> None:
        self._page, self._page_hash, self.query = page, "", query
        self._values.clear()
        await self.rerun()

    def has(self, key: str) -> bool:
        return any(known.endswith(f"-{key}") for known in self._widget_ids())

    def set(self, key: str, text: str) -> None:
        widget = self._widget_id(key)
        self._values[widget] = WidgetState(id=widget, string_value=text)

    async def press(self, key: str, awaited: Callable[[Element], bool] = lambda element: True) -> float:
        return await self.rerun(WidgetState(id=self._widget_id(key), trigger_value=True), awaited=awaited)

    async def rerun(
        self, *pressed: WidgetState, awaited: Callable[[Element], bool] = lambda element: True
    ) -> float:
        """Wait for the page to come to rest. Returns the seconds that the first awaited element took."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self._page, self.query
        state.page_script_hash = self._page_hash
        state.widget_states.widgets.extend([*self._values.values(), *pressed])
        state.fragment_id = self._fragments.get(pressed[0].id, "") if pressed else ""
        state.cached_message_hashes.extend(self._cached)
        began, arrived = time.monotonic(), None
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                received = self._take(ForwardMsg.FromString(await self._socket.recv(decode=False)))
                if (
                    arrived is None
                    and received.delta.HasField("new_element")
                    and awaited(received.delta.new_element)
                ):
                    arrived = time.monotonic()
                if received.HasField("script_finished") and received.script_finished in FINISHED:
                    assert arrived, "The awaited element never came."
                    return arrived - began

    async def run(self, scenario: str) -> tuple[float, float, str]:
        """What `page.js` does. Returns the seconds to the first rows and to the last, and the first rows."""
        ticket = re.search(rf'data-scenario="{scenario}" data-press="([^"]+)"', self.html)
        assert ticket, "The page has no such run box."
        began, before = time.monotonic(), self.query
        await self._feed.send(ticket[1])
        async with asyncio.timeout(PATIENCE_SECONDS):
            first = json.loads(await self._feed.recv())
            to_first = time.monotonic() - began
            assert first["query"] != before, "The press began no new run."
            while "done" not in json.loads(await self._feed.recv()):
                pass
        to_last = time.monotonic() - began
        await self.press("redraw-panel")
        return to_first, to_last, "".join(first["places"]["rows"][1].values())

    async def open_feed(self) -> None:
        url = f"ws://{self.address}/lab-feed"
        self._feed = await connect(url, proxy=None, open_timeout=PATIENCE_SECONDS, ping_interval=None)

    @property
    def html(self) -> str:
        return "".join(element.html.body for element in self.elements.values())

    def _take(self, message: ForwardMsg) -> ForwardMsg:
        path = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._cached[message.ref_hash]
        elif message.metadata.cacheable:
            self._cached[message.hash] = message
        if message.HasField("new_session"):
            self._fresh.clear()
        elif message.HasField("script_finished") and message.script_finished in FINISHED:
            whole_page = message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            redrawn = {self._owners[at] for at in self._fresh}
            for at in self.elements.keys() - self._fresh:
                if whole_page or self._owners[at] in redrawn:
                    del self.elements[at]
        elif message.HasField("navigation"):
            self._page_hash = message.navigation.page_script_hash
        elif message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif message.delta.HasField("new_element"):
            self.elements[path], self._owners[path] = message.delta.new_element, message.delta.fragment_id
            self._fresh.add(path)
            self._fragments[message.delta.new_element.button.id] = message.delta.fragment_id
        return message

    def _widget_ids(self) -> list[str]:
        parts: list[Any] = [
            getattr(each, each.WhichOneof("type") or "empty") for each in self.elements.values()
        ]
        return [part.id for part in parts if hasattr(part, "id")]

    def _widget_id(self, key: str) -> str:
        return next(known for known in self._widget_ids() if known.endswith(f"-{key}"))
