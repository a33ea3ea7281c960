"""Telling conversations apart, and reading each request against the one before."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from tests.support.model_server import Reply, reply_to
from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.analysis.findings import findings
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.formats.protocol import PlainReply
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.trace.events import SentCall
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import message_rows
from toolcall_lab.watch import conversations as module
from toolcall_lab.watch.conversations import Conversations

ONE, TWO = SentCall("call_0", "look", '{"n": 1}'), SentCall("call_1", "look", '{"n": 2}')


def user(text):
    return {"role": "user", "content": text}


def said(text="", *calls):
    listed = [{"id": c.id, "function": {"name": c.name, "arguments": c.written}} for c in calls]
    return {"role": "assistant", "content": text, "tool_calls": listed}


def result(call, text="seen"):
    return {"role": "tool", "tool_call_id": call.id, "content": text}


class Traffic(Conversations):
    def exchange(self, body, *reply, format="chat", status=200, **more):
        form = FORMATS[format]
        whole = form.whole(PlainReply(*reply, **more))
        body = {"model": "m", **({"messages": body} if isinstance(body, list) else body)}
        self.observe(
            form.path, json.dumps(body).encode(), "", lambda: (status, [json.dumps(whole).encode()])
        ).join()
        return whole["id"]

    def runs(self):
        self.close()
        return [Transcript(read_trace(write_trace(each.log.since()))) for each in self.kept()]

    def notices(self):
        [run] = self.runs()
        return [notice["kind"] for notice in summarise(run)["notices"]]


@pytest.fixture
def traffic():
    return Traffic()


def test_a_chat_is_one_conversation_and_claims_no_more_than_was_seen(traffic):
    history = [user("A?")]
    traffic.exchange([{"role": "system", "content": "It is 9:00."}, *history], "", [ONE])
    history += [said("", ONE), result(ONE)]
    traffic.exchange([{"role": "system", "content": "It is 9:01."}, *history], "A.")
    traffic.exchange([*history, said("A."), user("B?")], "B.")
    [run] = traffic.runs()
    summary = summarise(run)
    assert (run.questions, run.answer, summary["source"], summary["notices"]) == (
        ["A?", "B?"],
        "B.",
        "watched",
        [],
    )
    [call] = summary["replies"][0]["calls"]
    assert (call["result"], call["executed"], call["outcome"], summary["tools_run"]) == (
        "seen",
        None,
        None,
        None,
    )


def test_conversations_that_share_a_question_and_an_id_stay_apart(traffic):
    other = SentCall(ONE.id, "look", TWO.written)
    for call in (ONE, other):
        traffic.exchange({"messages": [user("A?")], "tools": [{"function": {"name": "look"}}]}, "", [call])
    for call in (other, ONE):
        traffic.exchange([user("A?"), said("", call), result(call, call.written)], "Done.")
    assert [(run.calls[0].written, run.calls[0].result_text) for run in traffic.runs()] == [
        (ONE.written,) * 2,
        (TWO.written,) * 2,
    ]


def test_a_retry_stays_in_its_conversation_and_a_repeated_question_does_not(traffic):
    traffic.exchange([user("A?")], status=429)
    for _ in range(2):
        traffic.exchange([user("A?")], "A.")
    assert [(len(run.model_calls), run.ending) for run in traffic.runs()] == [
        (2, "answered"),
        (1, "answered"),
    ]


def test_previous_response_id_is_followed(traffic):
    ids = [traffic.exchange({"input": question}, "", [ONE, TWO], format="responses") for question in "AB"]
    for question, before in zip("BA", reversed(ids), strict=True):
        output = {"type": "function_call_output", "call_id": ONE.id, "output": question}
        traffic.exchange({"previous_response_id": before, "input": [output]}, "Done.", format="responses")
    runs = traffic.runs()
    assert [(run.questions, run.calls[0].result_text) for run in runs] == [(["A"], "A"), (["B"], "B")]
    assert [(n.kind, n.call_id) for n in runs[0].model_calls[0].notices] == [("unanswered_id", TWO.id)]


@pytest.mark.parametrize(
    ("following", "notices"),
    [
        ([user("A?"), said("", ONE, TWO), result(TWO), result(ONE)], []),
        ([user("A?"), said("", ONE, TWO), result(ONE)], ["unanswered_id"]),
        ([user("A?"), said("", ONE), result(ONE)], ["rewritten_history"]),
        ([user("Another?"), said("", ONE, TWO), result(ONE), result(TWO)], ["rewritten_history"]),
        ([said("", ONE, TWO), result(ONE), result(TWO)], ["rewritten_history"]),
    ],
)
def test_what_the_next_request_gets_wrong_is_pointed_out(traffic, following, notices):
    traffic.exchange([user("A?")], "", [ONE, TWO])
    traffic.exchange(following, "Done.")
    assert traffic.notices() == notices


def test_a_call_that_is_never_answered_is_no_answer(traffic):
    traffic.exchange([user("A?")], "", [ONE])
    [run] = traffic.runs()
    assert (run.ending, [finding.kind for finding in findings(run)]) == ("no_answer", ["missing_result"])


def test_a_long_wait_for_a_tool_ends_nothing_while_the_agent_runs(traffic):
    def is_called_over():
        run = traffic.kept()[0].run
        return bool(run.ending), any("loop is over" in str(row) for _, row in message_rows(run, "en"))

    traffic.exchange([user("A?")], "", [ONE])
    traffic.kept()[0].last_heard -= 3600
    traffic.exchange([user("Another agent?")], "Yes.")
    assert is_called_over() == (False, False)
    traffic.close()
    assert is_called_over() == (True, True)


def test_diagnose_keeps_to_the_last_question_of_a_chat(traffic):
    def diagnosed(traffic):
        [run] = traffic.runs()
        return checkpoints(run, "en"), [finding.kind for finding in findings(run)]

    def ask_b(traffic, *earlier):
        call = SentCall("call_2", "count", "{}")
        traffic.exchange([*earlier, user("B?")], "", [call])
        traffic.exchange([*earlier, user("B?"), said("", call), result(call, "Seven")], "Seven.")

    traffic.exchange([user("A?")], "", [ONE, TWO])
    traffic.exchange(first := [user("A?"), said("", ONE, TWO), result(ONE, "")], "A.")
    assert "missing_result" in [finding.kind for finding in findings(traffic.kept()[0].run)]
    ask_b(traffic, *first, said("A."))
    ask_b(alone := Traffic())
    assert diagnosed(traffic) == diagnosed(alone)


def test_the_oldest_conversations_are_handed_on_and_let_go(monkeypatch):
    monkeypatch.setattr(module, "MAX_CONVERSATIONS", 3)
    traffic = Traffic(on_close=(closed := []).append)
    for number in range(10):
        traffic.exchange([user(f"{number}?")], "Done.")
    assert [[each.number for each in group] for group in (closed, traffic.kept())] == [
        [*range(1, 8)],
        [8, 9, 10],
    ]


def double(n: int) -> str:
    """Double a number."""
    return str(2 * n)


def agent_at(url):
    return create_agent(ChatOpenAI(model="m", base_url=url, api_key="none", streaming=True), [double])


def test_twenty_langchain_agents_at_once(serve, watch):
    numbers = count()

    def model(body):
        if len(body["messages"]) == 1:
            return reply_to(body, calls=[("double", {"n": next(numbers)})])
        return reply_to(body, body["messages"][-1]["content"])

    url, conversations = watch(serve(model, delay=0.002))
    agent = agent_at(url)
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda _: agent.invoke({"messages": ["The same question."]}), range(20)))
    conversations.close()
    runs = [each.run for each in conversations.kept()]
    seen = sorted((run.calls[0].arguments["n"], run.calls[0].result_text, run.answer) for run in runs)
    assert seen == [(n, str(2 * n), str(2 * n)) for n in range(20)]


def test_langchain_is_seen_to_complete_a_cut_off_call(serve, watch):
    cut = FORMATS["chat"].streamed(
        PlainReply("", [SentCall("c", "double", '{"n": 30')], "length", in_pieces=True)
    )
    url, conversations = watch(
        serve(lambda body: reply_to(body, "60") if body["messages"][1:] else Reply(cut))
    )
    agent_at(url).invoke({"messages": ["Double 300."]})
    conversations.close()
    [conversation] = conversations.kept()
    assert "completed_call" in [finding.kind for finding in findings(conversation.run)]


def test_an_anthropic_thread_is_followed_and_keeps_its_tools(traffic):
    tools = [{"name": "look", "input_schema": {}}]
    before = traffic.exchange({"messages": [user("A?")], "tools": tools}, "", [ONE], format="anthropic")
    sent = user([{"type": "tool_result", "tool_use_id": ONE.id, "content": "No.", "is_error": True}])
    traffic.exchange(
        {"messages": [sent], "thread": {"previous_message_id": before}}, "A.", format="anthropic"
    )
    [run] = traffic.runs()
    assert (run.calls[0].outcome, run.answer, run.started.tools[0].name) == ("failed", "A.", "look")
