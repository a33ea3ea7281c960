"""Items that are told several times, attempts that start again, and calls that are no function's."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.model_server import Reply, chunk
from tests.support.runs import first, outcomes, ran, source_for, start, stream
from tests.support.wire_formats import as_chat, named, opens_with, reply_in
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.gateway.exchange import Exchange
from toolcall_lab.trace.events import Request
from toolcall_lab.watch.conversation import _changes_to

TELLINGS = st.sets(st.sampled_from(["added", "delta", "part", "done", "final"]), min_size=1)


def message(text, **fields):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {"type": "message", "id": f"msg_{len(text)}", "role": "assistant", "content": content, **fields}


def read(events):
    request = Request("", "responses", (), stream=True)
    return Exchange(request, lambda _: None).read(200, named(*events))


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(
    items=st.lists(st.tuples(st.booleans(), TELLINGS, st.booleans()), min_size=1, max_size=4),
    ids_change=st.booleans(),
)
def test_an_item_is_read_once_whichever_tellings_hold_it(items, ids_change):
    events, output, texts, calls = [], [], [], []
    for index, (is_call, tellings, is_streamed) in enumerate(items):
        at = {"output_index": index, "item_id": f"item_{index}"}
        if is_call:
            calls.append((f"call_{index}", "echo", {"text": index}))
            text, subject, field = json.dumps({"text": index}), "function_call_arguments", "arguments"
            full = {"type": "function_call", "call_id": f"call_{index}", "name": "echo", "arguments": text}
            empty = full | {"arguments": ""}
        else:
            text, subject, field = f"Text {index}.", "output_text", "text"
            texts.append(text)
            full = message(text)
            empty = full | {"content": []}
        # A call has an ID of its own, by which it is known even if only the finished response lists it.
        if not is_streamed and (is_call or not ids_change):
            output.append(full | {"id": at["item_id"]})
            continue
        told = {
            name: (full if name in tellings else empty) | {"id": at["item_id"]}
            for name in ("added", "done", "final")
        }
        events.append({"type": "response.output_item.added", **at, "item": told["added"]})
        if "delta" in tellings:
            events += [{"type": f"response.{subject}.delta", **at, "delta": p} for p in (text[:3], text[3:])]
        events.append({"type": f"response.{subject}.done", **at, field: text * ("part" in tellings)})
        events.append({"type": "response.output_item.done", **at, "item": told["done"]})
        output.append(told["final"] | ({"id": f"other_{index}"} if ids_change else {}))

    reply = read([*events, {"type": "response.completed", "response": {"output": output}}]).reply
    assert reply.text == "".join(texts)
    assert [(call.id, call.name, call.arguments) for call in reply.calls] == calls


def test_a_finished_response_that_lists_nothing_keeps_what_was_streamed():
    call = {"type": "function_call", "id": "fc", "call_id": "c1", "name": "echo", "arguments": '{"a": 1}'}
    done = {"type": "response.output_item.done", "item": call}
    reply = read([done, done, {"type": "response.completed", "response": {"output": []}}]).reply
    assert [call.arguments for call in reply.calls] == [{"a": 1}]


@pytest.mark.parametrize("fields", [{"content": 5}, {"content": [5]}, {"content": [{"text": 5}]}])
def test_a_misshapen_item_is_no_reply(fields):
    with pytest.raises(ModelError, match="not_a_reply"):
        read([{"type": "response.completed", "response": {"output": [message("", **fields)]}}])


def test_a_refusal_that_only_its_deltas_tell():
    events = [
        {"type": "response.refusal.delta", "delta": "No."},
        {"type": "response.completed", "response": {}},
    ]
    assert read(events).response.refusal == "No."


@pytest.mark.parametrize("streamed", [True, False])
@pytest.mark.parametrize(
    ("text", "calls", "ending", "shown"),
    [
        ("On Monday.", [], "answered", ("On Monday.", "Looking.")),
        ("", [], "no_answer", ("", "Looking.")),
        ("", [("ping", {})], "answered", ("Looking.", "")),
    ],
)
def test_commentary_is_never_the_answer(serve, streamed, text, calls, ending, shown):
    said = message("Looking.", phase="commentary", status="completed")
    server = serve(opens_with("responses", text, calls, before=[said]), format="responses")
    transcript = start(source_for(server, stream=streamed)).wait()
    reply = transcript.model_calls[0]
    assert (transcript.ending, (reply.text, reply.reasoning)) == (ending, shown)
    assert all(said in request.body["input"] for request in server.requests[1:])


def test_commentary_that_goes_back_is_no_rewritten_history(serve):
    items = [message("Looking.", phase="commentary"), message("On Monday.", phase="final_answer")]
    server = serve(opens_with("responses", before=items), format="responses")
    (echo,) = FORMATS["responses"].messages({"input": items})
    assert _changes_to(start(server).wait().model_calls[0], echo) == []


@pytest.mark.parametrize("format", ["anthropic", "responses"])
@pytest.mark.parametrize("same_id", [True, False])
@pytest.mark.parametrize("lost", range(1, 9))
def test_only_the_last_attempt_counts(serve, format, same_id, lost):
    second = opens_with(format, "Again.", [("echo", {"text": "new"})])

    def handler(body):
        given_up = reply_in(format, body, "First.", [("echo", {"text": "old"}), ("ping", {})]).parts[:-lost]
        if as_chat(body)[-1]["role"] == "tool":
            return second(body)
        return Reply(
            [
                *(part if same_id else part.replace(b"msg_a", b"msg_z") for part in given_up),
                *second(body).parts,
            ]
        )

    run = start(serve(handler, format=format))
    reply = run.wait().model_calls[0]
    assert (ran(run), reply.text, reply.response.repairs) == ([("echo", "new")], "Again.", ("restarted",))
    assert [call.written for call in reply.calls] == ['{"text": "new"}']


def test_a_repeated_message_start_loses_nothing(serve):
    def handler(body):
        parts = opens_with("anthropic", "Hm.", [("echo", {"text": "a"})])(body).parts
        return Reply([parts[0], *parts[:2], parts[0], *parts[2:]])

    transcript = start(serve(handler, format="anthropic")).wait()
    assert (transcript.model_calls[0].text, transcript.answer) == ("Hm.", "Results: echo a")


@pytest.mark.parametrize("streamed", [True, False])
@pytest.mark.parametrize(
    ("item", "name", "arguments"),
    [
        ({"type": "custom_tool_call", "name": "sql", "input": "SELECT 1"}, "sql", {"input": "SELECT 1"}),
        ({"type": "custom_tool_call", "name": "ping", "input": ""}, "ping", {"input": ""}),
        ({"type": "shell_call", "action": {"commands": ["ls"]}}, "shell", {"action": {"commands": ["ls"]}}),
        (
            {"type": "apply_patch_call", "operation": {"path": "a"}},
            "apply_patch",
            {"operation": {"path": "a"}},
        ),
    ],
)
def test_a_request_to_the_client_is_ours_to_answer(serve, streamed, item, name, arguments):
    item = item | {"id": "item_1", "call_id": "c1"}
    thought = {"type": "reasoning", "id": "rs_1", "summary": []}
    server = serve(opens_with("responses", before=[thought, item]), format="responses")
    run = start(source_for(server, stream=streamed))
    reply = run.wait().model_calls[0]
    assert ([(call.name, call.arguments) for call in reply.calls], reply.provider_calls) == (
        [(name, arguments)],
        (),
    )
    assert (run.wait().ending, ran(run)) == ("answered", [])

    result = {"type": f"{item['type']}_output", "call_id": "c1", "output": "Done."}
    asked, answered = FORMATS["responses"].messages({"input": [item, result]})
    assert (json.loads(asked.calls[0].written), answered.call_id, answered.text) == (arguments, "c1", "Done.")


def test_a_hosted_shell_is_the_providers(serve):
    call = {"type": "shell_call", "id": "sh", "call_id": "c1", "environment": {"type": "container_reference"}}
    items = [call, {"type": "shell_call_output", "id": "out", "call_id": "c1", "output": []}]
    reply = (
        start(serve(opens_with("responses", "Done.", before=items), format="responses")).wait().model_calls[0]
    )
    assert (reply.calls, [call.name for call in reply.provider_calls]) == ([], ["shell"])
    assert FORMATS["responses"].messages({"input": items}) == ()


def test_a_custom_call_in_chat_completions(serve):
    call = {"index": 0, "id": "c1", "type": "custom", "custom": {"name": "sql", "input": "SELECT"}}
    rest = {"index": 0, "custom": {"input": " 1"}}
    transcript = start(
        serve(first(stream(chunk({"tool_calls": [call]}), chunk({"tool_calls": [rest]}))))
    ).wait()
    assert (transcript.calls[0].name, transcript.calls[0].arguments) == ("sql", {"input": "SELECT 1"})
    assert outcomes(transcript) == ["unknown_tool"]
    (sent,) = FORMATS["chat"].messages({"messages": [{"role": "assistant", "tool_calls": [call]}]})
    assert sent.calls[0].written == '{"input": "SELECT"}'
