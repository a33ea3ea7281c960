"""A reply, for a reader in another thread. Reading can then neither delay nor break it."""

import queue
import threading
from collections.abc import Iterator
from typing import Any

import httpx2

from toolcall_lab.sources.http import network_errors
from toolcall_lab.watch.tool_runs import Passage


class ReplyCopy:
    def __init__(self, passage: Passage | None = None) -> None:
        self.passage, self.has_begun = passage, False
        self.reader: threading.Thread | None = None
        self._parts: queue.SimpleQueue[httpx2.Response | bytes | Exception | None] = queue.SimpleQueue()
        self._given = self._asked_for = 0

    def is_behind(self) -> bool:
        """False once the reader waits for a part that has not come."""
        return self._asked_for <= self._given

    async def begin(self, head: httpx2.Response) -> None:
        if self.passage:
            await self.passage.before_the_reply()
        self.has_begun = True
        self.put(head)

    def put(self, part: httpx2.Response | bytes | Exception | None) -> None:
        if self.reader and self.reader.is_alive():
            self._given += 1
            self._parts.put(part)

    def answer(self) -> tuple[int, Iterator[bytes]]:
        head = self._next()
        coding = {"content-encoding": head.headers.get("content-encoding", "identity")}
        return head.status_code, _decoded(
            httpx2.Response(200, headers=coding, content=iter(self._next, None))
        )

    def _next(self) -> Any:
        self._asked_for += 1
        if isinstance(part := self._parts.get(), Exception):
            raise part
        return part


def _decoded(response: httpx2.Response) -> Iterator[bytes]:
    with network_errors("not_a_reply"):
        yield from response.iter_bytes()
