"""What Part 3 claims, beyond each scenario's `expect` block."""

import json
from importlib import import_module
from itertools import pairwise

import pytest
from langchain.mcp import MCPAdapter
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI

from tests.support.model_server import ModelServer, reply_to
from toolcall_lab.course.claims import finish
from toolcall_lab.course.format_fields import fields_by_format
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.loops.plain import whole
from toolcall_lab.trace.files import read_trace, write_trace


def run_of(name, language="en", **options):
    return finish(load_scenario(name, language), **options)[1]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_each_format_keeps_the_five_fields_where_the_table_says(language):
    found = fields_by_format("as-chat", language)
    rows = {name: list(fields.values()) for name, fields in found.items()}
    assert {name: [key for pairs in row[:4] for key, _ in pairs] for name, row in rows.items()} == {
        "chat": ["role", "id", "tool_call_id", "arguments", "content"],
        "responses": ["type", "call_id", "call_id", "arguments", "output"],
        "anthropic": ["role", "type", "id", "tool_use_id", "input", "content"],
    }
    stops = {name: [": ".join(pair) for pairs in row[4:] for pair in pairs] for name, row in rows.items()}
    assert stops == {
        "chat": ["finish_reason: tool_calls", "finish_reason: stop", "finish_reason: length"],
        "responses": [*["status: completed"] * 2, "status: incomplete", "reason: max_output_tokens"],
        "anthropic": ["stop_reason: tool_use", "stop_reason: end_turn", "stop_reason: max_tokens"],
    }


def test_anthropic_gets_two_results_in_one_user_message():
    last = json.loads(run_of("two-results").model_calls[1].request.body)["messages"][-1]
    assert (last["role"], [block["type"] for block in last["content"]]) == ("user", ["tool_result"] * 2)


def test_strict_makes_an_optional_argument_required():
    run = run_of("strict-call")
    [written], [sent] = run.started.tools, run.model_calls[0].request.tools
    assert (written.parameters["required"], sent.parameters["required"]) == (
        ["query"],
        ["query", "max_results"],
    )


def test_the_output_tools_arguments_become_the_structured_response():
    example = import_module("lessons.three-formats.example")
    answer = {"order_id": "ORD-1002", "status": "in_transit"}
    with ModelServer(lambda body: reply_to(body, calls=[("Delivery", answer)])) as server:
        model = ChatOpenAI(model="stand-in", base_url=server.url, api_key="unused")
        state = example.OutputTool(model, [], "Answer.").compile().invoke({"messages": ["Where is it?"]})
    assert (state["structured_response"].model_dump(), len(server.requests)) == (answer, 1)


@pytest.mark.parametrize(
    "notes", [{"finish_reason": "length"}, {"stop_reason": "max_tokens"}, {"status": "incomplete"}]
)
def test_whole_knows_each_formats_word_for_cut_off(notes):
    with pytest.raises(SystemExit):
        whole(AIMessage("", response_metadata=notes))


def test_the_providers_call_and_result_are_in_one_reply():
    [call] = run_of("provider-searches").model_calls[0].provider_calls
    assert (call.name, "post.example" in call.result) == ("web_search", True)


def test_the_model_gets_the_same_request_with_and_without_mcp():
    run, served = finish(load_scenario("tool-over-mcp", "en"))
    local = run_of("tool-in-process")
    assert json.loads(served.model_calls[0].request.body) == json.loads(local.model_calls[0].request.body)
    [listing], [call] = served.listings, served.model_calls[0].relayed
    assert json.loads(listing.received)["tools"][0]["name"] == "order_status"
    assert (call.method, json.loads(call.sent)["arguments"]) == ("tools/call", {"order_id": "ORD-1002"})
    assert "in transit" in call.received and read_trace(write_trace(run.log.since()))


def test_the_adapter_takes_a_script_as_a_path_and_not_as_a_string(tmp_path):
    script = tmp_path / "server.py"
    script.touch()
    assert MCPAdapter(script)
    with pytest.raises(ValueError, match="URL"):
        MCPAdapter(str(script))


@pytest.mark.parametrize(
    ("loop", "overlap"), [("manual", False), ("prebuilt", True), ("example.Together", True)]
)
def test_which_loops_run_the_couriers_at_once(loop, overlap):
    calls = sorted(run_of("three-couriers", loop=loop).calls, key=lambda call: call.started_at)
    assert [later.started_at < first.started_at + 0.4 for first, later in pairwise(calls)] == [overlap] * 2


def test_the_hint_is_in_the_list_and_not_in_the_request():
    run = run_of("strangers-server")
    assert json.loads(run.listings[0].received)["tools"][0]["annotations"]["readOnlyHint"] is True
    assert "readOnly" not in run.model_calls[0].request.body


def test_the_signed_in_customer_gets_her_own_order():
    assert "3 Pier Rd" in run_of("user-from-runtime", slots={"order": "ORD-1"}).answer
