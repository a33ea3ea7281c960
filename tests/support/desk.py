"""A copied loop with nothing of the lab beneath it, and tools that keep their own log."""

import asyncio
from itertools import count

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langgraph.types import interrupt
from pydantic import BaseModel, field_validator

from toolcall_lab.loops.approval import safe

THREAD = {"configurable": {"thread_id": "desk"}}


class StrictModel(BaseChatModel):
    """Asks for the next planned calls, or else answers. Like a server, it refuses a history with a gap."""

    desk: object
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *more, **options):
        waiting, tags = [], {}
        for message in messages:
            if message.type == "tool":
                waiting.remove(message.tool_call_id)
                self.desk.told.append((tags[message.tool_call_id], message.text))
            else:
                assert not waiting, "A call has no result."
                tags = {call["id"]: call["args"].get("tag") for call in getattr(message, "tool_calls", ())}
                waiting = list(tags)
        assert not waiting, "A call has no result."
        try:
            planned = self.desk.plan.pop(0)
        except IndexError:
            planned = []
        # Some servers number the calls of each reply afresh.
        calls = [{"name": name, "args": args, "id": f"call_{at}"} for at, (name, args) in enumerate(planned)]
        stop = {"finish_reason": "tool_calls" if calls else "stop"}
        reply = AIMessage("" if calls else "Done.", tool_calls=calls, response_metadata=stop)
        return ChatResult(generations=[ChatGeneration(message=reply)])


class Desk:
    def __init__(self):
        self.plan, self.writes, self.told = [], [], []
        self.opened, self.tags = set(), count()
        self.during_write = lambda: None
        self.model = StrictModel(desk=self)
        desk = self

        class Opened(BaseModel):
            tag: int
            amount: int

            @field_validator("tag")
            @classmethod
            def is_open(cls, tag):
                assert desk.opened, "Open the books first."
                return tag

        def write(tag: int, amount: int) -> str:
            """Pay."""
            self.writes.append((tag, amount))
            self.during_write()
            return f"Paid {tag}."

        async def wire(tag: int, amount: int) -> str:
            """Pay, asynchronously."""
            return await asyncio.to_thread(write, tag, amount)

        def flaky(tag: int, amount: int) -> str:
            """Pay, and lose the confirmation."""
            write(tag, amount)
            raise ConnectionError

        def open_books(tag: int, amount: int) -> str:
            """Make `close_books` valid."""
            self.opened.add(tag)
            return "Open."

        def query(tag: int, amount: int) -> str:
            """Pause for a person."""
            return str(interrupt("Which account?"))

        self.reads = [safe(tool(open_books)), safe(tool(query))]
        writes = [tool("pay")(write), tool(wire), tool(flaky), tool("close_books", args_schema=Opened)(write)]
        self.tools = [*self.reads, *writes]

    def will_ask(self, *replies):
        self.plan[:] = [
            [(name, {"tag": next(self.tags), "amount": 1}) for name in reply] for reply in replies
        ]
        return {"messages": [("user", "Go.")]}
