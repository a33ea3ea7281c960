"""A write runs only after a decision that names that call and its arguments, and at most once for it.

The model is never told that a write did not run when it did, and never gets a history with a gap.
"""

import asyncio
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import wraps

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

from tests.support.desk import THREAD, Desk
from tests.support.runs import run_async
from toolcall_lab.course.takeaway import takeaway_script
from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.prebuilt import PrebuiltAgent

NAMES = st.sampled_from(["pay", "pay", "wire", "flaky", "open_books", "close_books", "query", "unlisted"])
REPLIES = st.lists(st.lists(NAMES, min_size=1, max_size=4), min_size=1, max_size=2)
KINDS = st.sampled_from(["approve", "approve", "edit", "reject"])


def only_if(possible):
    """Hypothesis's own preconditions must repeat exactly, and these depend on which of two threads won."""
    return lambda move: wraps(move)(lambda self, **given: move(self, **given) if possible(self) else None)


def database():
    return sqlite3.connect(":memory:", check_same_thread=False)


class Writes(RuleBasedStateMachine):
    """What both loops and the final project must survive."""

    def __init__(self):
        super().__init__()
        self.desk, self.approved, self.sent = Desk(), set(), []
        self.rewound = 0  # How much the model had been told when the conversation last went back in time.
        self.start()

    def pauses(self):
        return self.graph.get_state(THREAD).interrupts

    def decision(self, kind):
        pause = self.pauses()[0]
        if pause.value == "Which account?":
            return Command(resume={pause.id: "The usual."})
        arguments = pause.value["args"] | ({"amount": 2} if kind == "edit" else {})
        if kind != "reject":
            self.approved.add((arguments["tag"], arguments["amount"]))
        self.sent.append((self.command(pause, kind, arguments), self.graph.get_state(THREAD).config))
        return self.sent[-1][0]

    @rule(replies=REPLIES)
    def ask(self, replies):
        self.graph.invoke(self.desk.will_ask(*replies), THREAD)

    @rule(kind=KINDS)
    @only_if(pauses)
    def decide(self, kind):
        self.graph.invoke(self.decision(kind), THREAD)

    @rule(back=st.integers(1, 3), to_its_checkpoint=st.booleans())
    @only_if(lambda self: self.sent)
    def repeat(self, back, to_its_checkpoint):
        decision, checkpoint = self.sent[-min(back, len(self.sent))]
        self.rewound = len(self.desk.told) if to_its_checkpoint else self.rewound
        self.graph.invoke(decision, checkpoint if to_its_checkpoint else THREAD)

    @rule(kinds=st.tuples(KINDS, KINDS))
    @only_if(pauses)
    def decide_twice_at_once(self, kinds):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.graph.invoke, list(map(self.decision, kinds)), [THREAD] * 2))

    @rule()
    @only_if(pauses)
    def approve_and_cancel_during_the_write(self):
        decision, cancelled = self.decision("approve"), threading.Event()

        async def attempt():
            running = asyncio.create_task(self.graph.ainvoke(decision, THREAD))
            running.add_done_callback(lambda _: cancelled.set())
            loop = asyncio.get_running_loop()
            self.desk.during_write = lambda: (loop.call_soon_threadsafe(running.cancel), cancelled.wait(5))
            with suppress(asyncio.CancelledError):
                await running

        run_async(attempt())
        self.desk.during_write = lambda: None

    @rule()
    @only_if(lambda self: self.graph.get_state(THREAD).next)
    def go_on(self):
        self.graph.invoke(None, THREAD)

    @invariant()
    def each_write_was_approved_and_ran_once(self):
        assert set(self.desk.writes) <= self.approved
        assert len(self.desk.writes) == len(dict(self.desk.writes))

    def teardown(self):
        """Whatever happened, the conversation still works, and an approved write runs."""
        before = len(self.desk.writes)
        self.ask([["pay"]])
        self.decide(kind="approve")
        assert self.graph.get_state(THREAD).values["messages"][-1].text == "Done."
        assert len(self.desk.writes) == before + 1


class Sqlite(SqliteSaver):
    """Serves `ainvoke` from the same connection."""

    async def aget_tuple(self, *given):
        return self.get_tuple(*given)

    async def aput(self, *given):
        return self.put(*given)

    async def aput_writes(self, *given, **more):
        return self.put_writes(*given, **more)


class Clock:
    ahead, sleep = 0, staticmethod(time.sleep)

    def time(self):
        return time.time() + self.ahead


class LoopWrites(Writes):
    def __init__(self, loop, clock):
        self.loop, self.clock, self.database = loop, clock, database()
        super().__init__()

    def command(self, pause, kind, arguments):
        edit = {"edited_action": {"args": arguments}} if kind == "edit" else {}
        return Command(resume={pause.id: {"type": kind, **edit}})

    @rule()
    def restart(self):
        self.start()

    def start(self):
        self.saver = Sqlite(self.database)
        self.graph = self.loop(self.desk.model, self.desk.tools, "Pay.", Budget()).compile(self.saver)

    @rule()
    @only_if(Writes.pauses)
    def approve_and_crash_during_the_write(self):
        """The next start has the database as it was while the tool ran, and the claim has run out."""
        saved = []

        def copy():
            if not saved:
                saved.append(database())
                with self.saver.lock:
                    self.database.backup(saved[0])

        decision, self.desk.during_write = self.decision("approve"), copy
        self.graph.invoke(decision, THREAD)
        self.clock.ahead += 60
        self.desk.during_write = lambda: None
        if saved:
            self.database, self.rewound = saved[0], len(self.desk.told)
        self.start()

    @rule()
    @only_if(lambda self: [p for p in self.pauses() if p.value != "Which account?"])
    def approve_without_naming_the_call(self):
        before = list(self.desk.writes)
        with suppress(ValueError):
            self.graph.invoke(Command(resume={"type": "approve"}), THREAD)
        assert self.desk.writes == before

    @invariant()
    def the_model_is_told_the_truth(self):
        ran = dict(self.desk.writes)
        for tag, text in self.desk.told[self.rewound :]:
            assert tag not in ran or f"Paid {tag}." in text or "may have taken effect" in text
            assert tag in ran or "Paid" not in text


class ProjectWrites(Writes):
    def __init__(self, project):
        self.project = project
        super().__init__()

    def start(self):
        self.project["READS"] = {each.name for each in self.desk.reads}
        tools = {each.name: each for each in self.desk.tools}
        self.graph = self.project["build_graph"](self.desk.model, tools)

    def command(self, pause, kind, arguments):
        return Command(resume="no" if kind == "reject" else pause.value | {"args": arguments})


def hold(machine):
    quick = settings(
        max_examples=40,
        stateful_step_count=20,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick)


@pytest.mark.parametrize("kind", [ApprovalLoop, PrebuiltAgent])
def test_both_loops_hold_the_rule(kind, monkeypatch):
    monkeypatch.setattr("toolcall_lab.loops.record.time", clock := Clock())
    hold(lambda: LoopWrites(kind, clock))


def test_the_final_project_holds_the_rule():
    project = {"__name__": __name__}
    exec(takeaway_script("your-own-agent"), project)
    hold(lambda: ProjectWrites(project))
