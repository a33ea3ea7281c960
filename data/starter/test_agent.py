"""The real graph and tools, with scripted replies in place of a model."""

import order_tools
import pytest
from agent import BUDGET, ask, build_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from loops.limits import LimitReached


class Scripted(BaseChatModel):
    """Gives its replies in turn. After them, it quotes the whole history."""

    replies: list[AIMessage]
    _llm_type = "scripted"

    def bind_tools(self, tools):
        return self

    def _generate(self, messages, **_):
        quoted = AIMessage(" | ".join(message.text for message in messages))
        reply = self.replies.pop(0) if self.replies else quoted
        return ChatResult(generations=[ChatGeneration(message=reply)])


def call(name, finish_reason="tool_calls", **arguments):
    calls = [{"name": name, "args": arguments, "id": None}]
    return AIMessage("", tool_calls=calls, response_metadata={"finish_reason": finish_reason})


def agent_with(*replies):
    return build_agent(Scripted(replies=list(replies)))


@pytest.fixture(autouse=True)
def database(monkeypatch, tmp_path):
    monkeypatch.setattr("agent.DATABASE", tmp_path / "agent.db")


@pytest.fixture(autouse=True)
def orders(monkeypatch):
    monkeypatch.setattr(order_tools, "ORDERS", dict(order_tools.ORDERS))
    return order_tools.ORDERS


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (call("lookup_order_status", order_id="ORD-1002"), "in transit"),
        (call("lookup_order_status", order_id="ORD-9999"), "There is no order"),
        (call("lookup_order_status"), "Invalid arguments"),
        (call("delete_order", order_id="ORD-1003"), "no such tool"),
        (call("cancel_order", "length", order_id="ORD-1003"), "cut off"),
    ],
)
def test_each_call_gets_a_result_and_nobody_is_asked(reply, result, orders):
    assert result in ask(agent_with(reply), "Go.", approve=pytest.fail)
    assert orders["ORD-1003"] != "cancelled"


@pytest.mark.parametrize("approved", [True, False])
def test_a_write_runs_only_if_approved(approved, orders):
    ask(agent_with(call("cancel_order", order_id="ORD-1003")), "Cancel it.", lambda _: approved)
    assert (orders["ORD-1003"] == "cancelled") is approved


def test_leaving_at_an_approval_runs_nothing_and_the_next_start_goes_on(orders):
    def leave(call):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask(agent_with(call("cancel_order", order_id="ORD-1003")), "Cancel it.", leave)
    history = ask(agent_with(), "Never mind.")
    assert "Cancel it." in history and "It did not run." in history
    assert orders["ORD-1003"] != "cancelled"


def test_an_endless_loop_is_stopped():
    replies = [call("lookup_order_status", order_id="ORD-1002") for _ in range(BUDGET.model_calls)]
    with pytest.raises(LimitReached):
        ask(agent_with(*replies), "Go.")


def test_a_thread_remembers_only_its_own_questions():
    agent = agent_with()
    ask(agent, "My order is ORD-1002.")
    assert "ORD-1002" in ask(agent, "Where is it?")
    assert "ORD-1002" not in ask(agent, "Where is it?", thread="another user")
