"""Single cases beside the rule in test_write_rule.py: signals, processes, timeouts and middleware."""

import asyncio
import os
import select
import signal
import subprocess
import sys
import threading
import time

import pytest
from langchain.agents.middleware import ToolRetryMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt
from pydantic import ValidationError

from tests.support.desk import THREAD, Desk
from tests.support.own_tools import server_command
from tests.support.runs import eventually, run_async
from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.keyboard import drop_typed_ahead
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.prebuilt import PrebuiltAgent
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.toolsets.own.mcp_server import McpServer


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
def build(desk, loop):
    def build(*tools, seconds=15, **options):
        kind = ApprovalLoop if loop == "manual" else PrebuiltAgent
        made = kind(desk.model, [*desk.tools, *tools], "Pay.", Budget(tool_seconds=seconds), **options)
        return made.compile(InMemorySaver())

    return build


def yes(state):
    [pause] = state["__interrupt__"]
    return Command(resume={pause.id: {"type": "approve"}})


def test_a_call_is_checked_and_put_to_a_person_after_the_calls_before_it(desk, build):
    graph = build()
    state = graph.invoke(desk.will_ask(["close_books", "open_books", "close_books"]), THREAD)
    assert (state["__interrupt__"][0].value["args"]["tag"], desk.writes) == (2, [])
    graph.invoke(yes(state), THREAD)
    assert desk.writes == [(2, 1)]


@pytest.mark.parametrize("decision", [True, "approve", {"type": "yes"}, {"type": "edit"}])
def test_a_decision_that_is_unclear_is_refused_and_the_call_still_waits(desk, build, decision):
    graph = build()
    state = graph.invoke(desk.will_ask(["pay"]), THREAD)
    with pytest.raises(ValidationError):
        graph.invoke(Command(resume={state["__interrupt__"][0].id: decision}), THREAD)
    with pytest.raises(ValueError, match=r"pause\.id"):
        graph.invoke(Command(resume={"type": "approve"}), THREAD)
    assert desk.writes == []
    graph.invoke(yes(state), THREAD)
    assert desk.writes == [(0, 1)]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal to one thread.")
def test_after_ctrl_c_a_write_is_not_run_again_and_the_next_approval_is_warned(desk, build):
    graph, main = build(), threading.main_thread().ident
    state = graph.invoke(desk.will_ask(["pay", "pay"]), THREAD)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    desk.during_write = lambda: (time.sleep(0.1), signal.pthread_kill(main, signal.SIGINT), time.sleep(0.3))
    with pytest.raises(KeyboardInterrupt):
        graph.invoke(yes(state), THREAD)
    signal.signal(signal.SIGINT, earlier)
    state = graph.invoke(None, THREAD)
    waiting, result = state["__interrupt__"][0].value, state["messages"][-1].text
    assert (desk.writes, waiting["args"]["tag"]) == ([(0, 1)], 1)
    assert result == "Paid 0." or ("may have taken effect" in result and waiting["may_have_run"])


def test_an_old_doubt_comes_up_again_only_for_the_same_write(desk, build):
    graph = build()
    graph.invoke(yes(graph.invoke(desk.will_ask(["flaky"]), THREAD)), THREAD)
    warned = [graph.invoke(desk.will_ask(["pay"]), THREAD)["__interrupt__"][0].value for _ in range(2)]
    desk.tags = iter([0])
    warned.append(graph.invoke(desk.will_ask(["flaky"]), THREAD)["__interrupt__"][0].value)
    assert [len(each["may_have_run"]) for each in warned] == [1, 0, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_a_yes_that_was_typed_ahead_approves_nothing(monkeypatch):
    keyboard, terminal = os.openpty()
    with os.fdopen(terminal) as stdin, os.fdopen(keyboard, "w", buffering=1) as keys:
        monkeypatch.setattr("sys.stdin", stdin)
        print("y", file=keys)
        select.select([stdin], [], [], 5)
        drop_typed_ahead()
        print("n", file=keys)
        assert stdin.readline() == "n\n"


def test_a_write_that_pauses_itself_can_finish(desk, build):
    @tool
    def confirmed(tag: int, amount: int) -> str:
        """Ask, then pay."""
        desk.writes.append(interrupt("From which account?"))
        return "Paid."

    graph = build(confirmed)
    graph.invoke(yes(graph.invoke(desk.will_ask(["confirmed"]), THREAD)), THREAD)
    assert graph.invoke(Command(resume="savings"), THREAD)["messages"][-1].text == "Done."
    assert desk.writes == ["savings"]


@pytest.mark.parametrize("stopped_by", ["timeout", "timeout under ainvoke", "cancel"])
def test_an_async_write_is_cancelled(desk, build, stopped_by):
    seen = []

    @tool
    async def slow(tag: int, amount: int) -> str:
        """Pay, in the end."""
        seen.append("began")
        try:
            await asyncio.sleep(20)
        except asyncio.CancelledError:
            seen.append("cancelled")
            raise
        return "Paid."

    async def attempt():
        running = asyncio.create_task(graph.ainvoke(decision, THREAD))
        await asyncio.to_thread(eventually, lambda: seen)
        if stopped_by == "cancel":
            running.cancel()
        await asyncio.to_thread(eventually, lambda: "cancelled" in seen)
        await asyncio.wait([running])

    graph = build(slow, seconds=60 if stopped_by == "cancel" else 1)
    decision = yes(graph.invoke(desk.will_ask(["slow"], ["pay"]), THREAD))
    graph.invoke(decision, THREAD) if stopped_by == "timeout" else run_async(attempt())
    eventually(lambda: "cancelled" in seen)
    [pause] = graph.invoke(None, THREAD)["__interrupt__"]
    assert pause.value["may_have_run"] == [{"name": "slow", "args": {"tag": 0, "amount": 1}}]
    assert seen == ["began", "cancelled"]
    assert "may have taken effect" in desk.told[-1][1]


SLOW_SERVER = '''
import asyncio
from pathlib import Path

from mcp.server.mcpserver import MCPServer

server = MCPServer("bank")


@server.tool()
async def transfer(tag: int, amount: int) -> str:
    """Pay. The first one takes long."""
    try:
        await asyncio.sleep(0 if tag else 20)
    except asyncio.CancelledError:
        Path(__file__).with_name("cancelled").touch()
        raise
    return "Paid."


server.run()
'''


def test_an_mcp_call_that_times_out_is_cancelled_at_its_server(desk, build, tmp_path):
    server = McpServer(server_command(tmp_path, SLOW_SERVER))
    try:
        graph = build(*server.tools(), seconds=2)
        state = graph.invoke(yes(graph.invoke(desk.will_ask(["transfer"], ["transfer"]), THREAD)), THREAD)
        eventually((tmp_path / "cancelled").exists)
        assert graph.invoke(yes(state), THREAD)["messages"][-2].text == "Paid."
    finally:
        server.close()


@pytest.mark.parametrize("loop", ["prebuilt"])
def test_no_middleware_can_retry_a_write(desk, build):
    graph = build(middleware=[ToolRetryMiddleware(initial_delay=0)])
    graph.invoke(yes(graph.invoke(desk.will_ask(["flaky"]), THREAD)), THREAD)
    assert desk.writes == [(0, 1)]


def test_the_record_is_no_part_of_the_history_and_goes_with_its_thread(desk, build):
    graph = build()
    graph.invoke(yes(graph.invoke(desk.will_ask(["pay"]), THREAD)), THREAD)
    assert {each.config["configurable"]["checkpoint_ns"] for each in graph.get_state_history(THREAD)} == {""}
    graph.checkpointer.delete_thread("desk")
    assert list(graph.checkpointer.list(None)) == []


PROCESS = """
import sys, time
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from tests.support.desk import THREAD, Desk
from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.limits import Budget

desk = Desk()
desk.during_write = lambda: time.sleep(0.3)
with SqliteSaver.from_conn_string(sys.argv[1]) as saver:
    graph = ApprovalLoop(desk.model, desk.tools, "Pay.", Budget()).compile(saver)
    if not graph.get_state(THREAD).interrupts:
        graph.invoke(desk.will_ask(["pay"]), THREAD)
    print(graph.get_state(THREAD).interrupts[0].id, flush=True)
    state = graph.invoke(Command(resume={input(): {"type": "approve"}}), THREAD)
    print(len(desk.writes), state["messages"][-2].text)
"""


def test_two_processes_that_share_a_database_write_once(tmp_path):
    command, both = [sys.executable, "-c", PROCESS, tmp_path / "agent.db"], []
    for _ in range(2):
        both.append(subprocess.Popen(command, cwd=APP_ROOT, stdin=-1, stdout=-1, text=True))
        pause = both[-1].stdout.readline()
    for process in both:
        print(pause, end="", file=process.stdin, flush=True)
    assert sorted(process.communicate()[0] for process in both) == ["0 Paid 0.\n", "1 Paid 0.\n"]
