"""Your loop and your tools, with scripted replies for a model."""

import pytest
from agent import ask
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from order_tools import ORDERS


class Scripted(BaseChatModel):
    """Asks for one call, and then answers with its result."""

    tool: str
    order_id: str
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, **options):
        if messages[-1].type == "tool":
            reply, stop = AIMessage(messages[-1].text), "stop"
        else:
            args = {"order_id": self.order_id}
            calls = [{"name": self.tool, "args": args, "id": "c1"}]
            reply, stop = AIMessage("", tool_calls=calls), "tool_calls"
        reply.response_metadata["finish_reason"] = stop
        return ChatResult(generations=[ChatGeneration(message=reply)])


def test_an_order_is_looked_up():
    model = Scripted(tool="lookup_order_status", order_id="ORD-1002")
    assert "in transit" in ask(model, "Where is it?")


def test_an_unknown_order_is_told_to_the_model():
    model = Scripted(tool="lookup_order_status", order_id="ORD-9999")
    assert "no order" in ask(model, "Where is it?")


@pytest.mark.parametrize("typed", ["n", "y"])
def test_a_write_runs_only_after_a_yes(typed, monkeypatch):
    monkeypatch.setitem(ORDERS, "ORD-1003", "being prepared")
    monkeypatch.setattr("builtins.input", lambda prompt="": typed)
    ask(
        Scripted(tool="cancel_order", order_id="ORD-1003"), "Cancel it."
    )
    assert (ORDERS["ORD-1003"] == "cancelled") == (typed == "y")
