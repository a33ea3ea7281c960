"""A copied loop never runs a cut-off call, and never returns a cut-off answer."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool

from tests.support.model_server import DONE, Reply, chunk, reply_to, stand_in
from tests.support.runs import run_async
from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.limits import Budget, CutOff, LimitReached

ASK = {"messages": [("user", "Go.")]}
both_ways = pytest.mark.parametrize("stream", [False, True])


@pytest.fixture
def closed():
    return []


@pytest.fixture
def close_ticket(closed):
    @safe
    @tool
    def close_ticket(ticket_id: int | None = None) -> str:
        """Close one ticket, or all of them."""
        closed.append(ticket_id)
        return "closed"

    return close_ticket


@both_ways
@pytest.mark.parametrize("written", ["", '{"ticket_id": 12'])
def test_a_cut_off_call_never_runs_and_its_whole_sibling_does(
    copied, close_ticket, closed, format, stream, written
):
    calls = [("close_ticket", {"ticket_id": 7}), ("close_ticket", written)]
    graph = copied([close_ticket], "", calls, format=format, stream=stream, stop="cut").compile()
    assert "cut off" in graph.invoke(ASK)["messages"][-1].text
    assert closed == [7]


@pytest.mark.parametrize("written", ['{"ticket_id": 12', '{"ticket_id": 12,'])
def test_broken_arguments_are_not_completed_while_the_graph_streams(
    copied, close_ticket, closed, format, written
):
    graph = copied([close_ticket], "", [("close_ticket", written)], format=format, stream=True).compile()

    async def read():
        return [part async for part in graph.astream(ASK, stream_mode=["messages", "values"])]

    assert "cut off" in run_async(read())[-1][1]["messages"][-1].text
    assert closed == []


@both_ways
def test_a_finished_call_with_no_arguments_runs(copied, close_ticket, closed, format, stream):
    copied([close_ticket], "", [("close_ticket", "{}")], format=format, stream=stream).compile().invoke(ASK)
    assert closed == [None]


def test_a_stream_that_ends_before_the_arguments_runs_nothing(copied, close_ticket, closed):
    call = {"index": 0, "id": "a", "function": {"name": "close_ticket", "arguments": ""}}
    dropped = Reply([chunk({"role": "assistant", "tool_calls": [call]}), DONE])
    loop = copied(
        [close_ticket], stream=True, handler=lambda body: stand_in(body) if body["messages"][2:] else dropped
    )
    assert "cut off" in loop.compile().invoke(ASK)["messages"][-1].text
    assert closed == []


@both_ways
def test_a_cut_off_answer_is_no_answer(copied, format, stream):
    with pytest.raises(CutOff):
        copied([], "The dose is 1", format=format, stream=stream, stop="cut").compile().invoke(ASK)


def test_a_second_user_does_not_reset_the_first_ones_clock(copied, close_ticket):
    def handler(body):
        if body["messages"][1]["content"] != "Go.":
            return reply_to(body, "Hello.")
        time.sleep(0.2)
        return reply_to(body, calls=[("close_ticket", {"ticket_id": 1})])

    graph = copied([close_ticket], handler=handler, budget=Budget(seconds=0.5)).compile()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(graph.invoke, ASK)
        while not first.done():
            graph.invoke({"messages": [("user", "Hi.")]})
    assert isinstance(stop := first.exception(), LimitReached)
    assert stop.limit == "seconds"


def test_a_fake_model_that_counts_its_replies_moves_on(copied):
    loop = copied([])
    loop.model = FakeMessagesListChatModel(responses=[AIMessage("One"), AIMessage("Two")])
    assert [loop.compile().invoke(ASK)["messages"][-1].text for _ in range(2)] == ["One", "Two"]
