import json
import random
from itertools import pairwise
from typing import get_args

import httpx2
import pytest

from tests.support.model_server import DONE, DROP, USAGE, Reply, chunk, error, event, reply_to, stand_in
from tests.support.runs import first, outcomes, part, ran, source_for, start, stream
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.sources.source import Source
from toolcall_lab.text import LANGUAGES, say
from toolcall_lab.trace.events import Repair

A, B = '{"text": "a"}', '{"text": "b"}'
ONE, TWO, PING = [("echo", "a")], [("echo", "a"), ("echo", "b")], [("ping", None)]
CALL = part(A, "echo", "c1")
WHOLE = reply_to({"messages": []}, calls=[("echo", A)])

# name: (reply, what runs, the repair reported)
DIALECTS = {
    "clean": (stream(part("", "echo", "c1"), part(A[:5]), part(A[5:])), ONE, None),
    "interleaved": (
        stream(part("", "echo", "c1"), part(B[:4], "echo", "c2", 1), part(A), part(B[4:], index=1)),
        TWO,
        None,
    ),
    "no index": (stream(part(A, "echo", "c1", None), part(B, "echo", "c2", None)), TWO, "call_index"),
    "all index 0": (stream(CALL, part("", "echo", "c2"), part(B)), TWO, "call_index"),
    "index from 1": (stream(part(A, "echo", "c1", 1), part(B, "echo", "c2", 2)), TWO, "call_index"),
    "no index or id": (stream(part(A, "echo", index=None), part(B, "echo", index=None)), TWO, "call_id"),
    "empty id": (stream(part(A, "echo", "")), ONE, "call_id"),
    "one id for two": (stream(CALL, part(B, "echo", "c1", 1)), TWO, "call_id"),
    "new id on each piece": (stream(part(A[:5], "echo", "c1"), part(A[5:], id="c2")), ONE, None),
    "late name": (stream(part(A, id="c1"), part(name="echo")), ONE, "call_name"),
    "name in pieces": (stream(part("", "ec", "c1"), part(A, "ho")), ONE, "call_name"),
    "name on each piece": (
        stream(part(A[:5], "echo", "c1"), part(A[5:], "echo"), part("", "echo")),
        ONE,
        "call_name",
    ),
    "token on the name": (stream(part(A, "echo<|channel|>commentary", "c1")), ONE, "name_markup"),
    "namespace on the name": (stream(part(A, "functions.echo:0", "c1")), ONE, "name_markup"),
    "call sent again": (stream(CALL, part('{"text":"a"}', "echo", "c1")), ONE, "repeated_call"),
    "object": (stream(part({"text": "a"}, "echo", "c1")), ONE, "arguments_object"),
    "blank": (stream(part("", "ping", "c1")), PING, "arguments_blank"),
    "null": (stream(part("null", "ping", "c1")), PING, "arguments_blank"),
    "placeholder first": (
        stream(part("{}", "echo", "c1"), part(A[:5]), part(A[5:])),
        ONE,
        "arguments_repeated",
    ),
    "placeholder with name": (stream(part("{}", "echo", "c1"), CALL), ONE, "arguments_repeated"),
    "placeholder last": (stream(CALL, part("{}")), ONE, "arguments_repeated"),
    "arguments twice": (stream(CALL, part(A)), ONE, "arguments_repeated"),
    "cumulative": (stream(part(A[:3], "echo", "c1"), part(A[:11]), part(A)), ONE, "arguments_repeated"),
    "two different objects": (stream(CALL, part(B)), [], "arguments_broken"),
    "not an object": (stream(part("[1]", "ping", "c1")), [], "arguments_broken"),
    "stop with calls": (stream(CALL, finish="stop"), ONE, "finish_reason"),
    "no finish reason": (stream(CALL, finish=None), ONE, "finish_reason"),
    "finish reason twice": (stream(CALL, chunk({}, "tool_calls")), ONE, "finish_reason"),
    "tool_calls with none": (stream(chunk({"content": "Hi"})), [], "finish_reason"),
    "no [DONE]": (Reply([CALL, chunk({}, "tool_calls")]), ONE, None),
    "blocks": (stream(chunk({"content": [{"type": "text", "text": "Hm"}]}), CALL), ONE, "content_blocks"),
    "usage twice": (stream(CALL, chunk(usage=USAGE), event({"choices": [], "usage": USAGE})), ONE, "usage"),
    "whole, though a stream was asked for": (WHOLE, ONE, "reply_form"),
    "function_call": (stream(chunk({"function_call": {"name": "echo", "arguments": A}})), ONE, "call_id"),
    "keep-alives": (stream(b": wait\n\n", b"event: ping\ndata: alive\n\n", CALL), ONE, None),
    "byte order mark": (stream("\ufeff".encode() + CALL), ONE, None),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_dialect_is_repaired_and_reported(serve, loop, name):
    reply, runs, repair = DIALECTS[name]
    run = start(serve(first(reply)), loop)
    transcript = run.wait()
    response = transcript.model_calls[0].response
    assert transcript.ending == "answered"
    assert sorted(ran(run)) == runs
    assert len(transcript.calls) == len(runs) + (repair == "arguments_broken")
    assert repair in response.repairs if repair else not response.repairs
    assert response.raw.encode() == b"".join(reply.parts)
    assert transcript.model_calls[0].tokens in (0, USAGE["total_tokens"])


def test_every_repair_is_worded():
    assert all(say(f"repair.{name}", language) for name in get_args(Repair) for language in LANGUAGES)


def test_only_an_unusable_id_is_replaced(serve, loop):
    def handler(body):
        return stream(CALL) if len(body["messages"]) < 6 else stand_in(body)

    assert [call.id for call in start(serve(handler), loop).wait().calls] == ["c1", "call00201"]


def test_an_unknown_name_in_pieces_is_one_call(serve):
    transcript = start(serve(first(stream(part("", "track_", "c1"), part(A, "parcel"))))).wait()
    assert [(call.name, call.outcome) for call in transcript.calls] == [("track_parcel", "unknown_tool")]


def test_a_stream_is_read_though_a_whole_reply_was_asked_for(serve, loop):
    run = start(source_for(serve(first(stream(CALL))), stream=False), loop)
    assert "reply_form" in run.wait().model_calls[0].response.repairs
    assert ran(run) == ONE


CUT_OFF = {
    "in a number": stream(part('{"host": 30', "ping", "c1"), finish="length"),
    "with a false finish reason": stream(part('{"host": "a', "ping", "c1")),
    "after the brace": stream(part("{", "ping", "c1"), finish=None),
    "before the arguments": stream(part("", "ping", "c1"), finish="length"),
    "by a filter": stream(part("", "ping", "c1"), finish="content_filter"),
    "then stop": stream(part("", "ping", "c1"), chunk({}, "length"), finish="stop"),
    "after a placeholder": stream(part("{}", "ping", "c1"), part('{"host": 3')),
    "looking cumulative": stream(part('{"host": ', "ping", "c1"), part('{"host": 3}')),
    "and closed by the server": stream(part('{"host": 30}', "ping", "c1"), finish="length"),
    "in a whole reply": reply_to({"messages": []}, calls=[("ping", '{"host": 30')]),
    "by the body ending": Reply([part("", "ping", "c1")]),
    "by a lost connection": Reply([part("{}", "ping", "c1"), DROP]),
}


@pytest.mark.parametrize("name", CUT_OFF)
def test_a_cut_off_call_never_runs(serve, loop, name):
    run = start(serve(first(CUT_OFF[name])), loop)
    (call,) = run.wait().calls
    assert (ran(run), call.executed, call.arguments) == ([], False, None)
    assert call.outcome == "invalid_arguments" or run.log.last.cause == "dropped" or name == "by a filter"


def test_a_whole_call_runs_beside_a_cut_off_one(serve, loop):
    server = serve(first(stream(CALL, part('{"te', "echo", "c2", 1), finish="length")))
    assert outcomes(start(server, loop).wait()) == ["ok", "invalid_arguments"]
    assert server.requests[1].body["messages"][2]["tool_calls"][1]["function"]["arguments"] == "{}"


@pytest.mark.parametrize(
    ("delta", "finish", "ending"),
    [
        ({"content": "It is"}, "length", "truncated"),
        ({"content": "It is"}, "MAX_TOKENS", "truncated"),
        ({"content": "It is"}, "content_filter", "refused"),
        ({"content": "It is"}, "content_filter: RECITATION", "refused"),
        ({"content": "It is"}, "length (context)", "truncated"),
        ({"content": "I will look."}, "MALFORMED_FUNCTION_CALL", "no_answer"),
        ({"content": "<think>Hm.</think>"}, "stop", "no_answer"),
        ({"refusal": "No."}, "stop", "refused"),
        ({"content": [{"type": "refusal", "refusal": "No."}]}, "stop", "refused"),
        ({"content": " \n" * 50_000}, "stop", "no_answer"),
        ({"reasoning_content": "Hm."}, "stop", "no_answer"),
        ({"content": '{"name": "echo", "arguments": {}}'}, "stop", "no_answer"),
        ({"content": 'I will check.\n<tool_call>{"name": "ping"}</tool_call>'}, "stop", "no_answer"),
    ],
)
def test_a_reply_that_is_no_answer(serve, loop, delta, finish, ending):
    run = start(serve(first(stream(chunk(delta), finish=finish))), loop)
    transcript = run.wait()
    assert (transcript.ending, transcript.answer, ran(run)) == (ending, None, [])
    assert transcript.model_calls[0].finish_reason == finish


THOUGHTFUL = stream(
    chunk({"reasoning_content": "Let me ", "reasoning_details": [{"type": "reasoning.text", "text": "a"}]}),
    chunk(
        {
            "reasoning_content": "see.",
            "reasoning_details": [{"type": "reasoning.text", "text": "b", "signature": "s1"}],
        }
    ),
    part(A, "echo", "c1", extra_content={"google": {"thought_signature": "s2"}}),
)


def test_reasoning_and_signatures_go_back(serve, loop):
    server = serve(first(THOUGHTFUL))
    assert "carried_fields" in start(server, loop).wait().model_calls[0].response.repairs
    sent = server.requests[1].body["messages"][2]
    assert sent["reasoning_content"] == "Let me see."
    assert sent["reasoning_details"] == [{"type": "reasoning.text", "text": "ab", "signature": "s1"}]
    assert sent["tool_calls"][0]["extra_content"] == {"google": {"thought_signature": "s2"}}


@pytest.mark.parametrize("option", ["stream_options", "temperature", "reasoning_content", "max_tokens"])
def test_what_a_server_rejects_is_left_out_once_and_for_all(serve, loop, option):
    def handler(body):
        if f'"{option}"' in json.dumps(body):
            return error(400, f"'{option}' is unsupported. For a cap, use max_completion_tokens.")
        return first(THOUGHTFUL)(body)

    server = serve(handler)
    transcript = start(
        source_for(server, temperature=0, reply_tokens=9 if "max" in option else None), loop
    ).wait()
    assert (transcript.ending, len(transcript.model_calls), len(server.requests)) == ("answered", 2, 3)
    assert transcript.model_calls[1].request.body.encode() == server.requests[2].raw
    assert "request_option" in transcript.model_calls[1].response.repairs
    assert server.requests[2].body.get("max_completion_tokens") == (9 if "max" in option else None)


def test_reasoning_is_switched_off_where_tools_need_that(serve):
    complaint = error(400, "Function tools with reasoning_effort are not supported.")
    server = serve(lambda body: stand_in(body) if body.get("reasoning_effort") == "none" else complaint)
    assert start(server).wait().ending == "answered"


def test_a_server_that_complains_of_everything_is_not_asked_for_ever(serve):
    server = serve(lambda body: error(400, "temperature stream_options reasoning_effort reasoning"))
    assert start(source_for(server, temperature=0)).wait().ended.cause == "bad_request"
    assert len(server.requests) == 4


class Pieces:
    """Hands over exactly these pieces, which a socket would be free to join again."""

    def __init__(self, pieces):
        self.pieces = pieces

    def send(self, request, context):
        pieces = first(Reply(self.pieces))(json.loads(request.body)).parts
        return httpx2.Response(200, content=iter(pieces))


def split(whole, chance):
    cuts = sorted(chance.sample(range(len(whole) + 1), chance.randint(0, len(whole) // 2)))
    return [whole[start:end] for start, end in pairwise([0, *cuts, len(whole)])]


def fragments(text, chance):
    """Cut between UTF-16 code units, as servers written in JavaScript do."""
    units = text.encode("utf-16-le")
    halves = "".join(chr(int.from_bytes(units[at : at + 2], "little")) for at in range(0, len(units), 2))
    return split(halves, chance)


@pytest.mark.parametrize("seed", range(24))
def test_splitting_a_stream_differently_changes_nothing(seed):
    chance = random.Random(seed)
    text, value = "확인할게요 📦\u2028 data: sk-", 'a "}{" 남해 📦'
    written = [
        json.dumps({"text": value}, ensure_ascii=False),
        '{"host": {"host": {}}}',
        '{"host": {"host": 3}',
    ]
    deltas = [{"content": piece} for piece in fragments(text, chance)]
    numbered, named_again = chance.random() < 0.5, chance.random() < 0.5
    for index, (name, arguments) in enumerate(zip(["echo", "ping", "ping"], written, strict=True)):
        for at, piece in enumerate(fragments(arguments, chance)):
            function = {"arguments": piece} | ({"name": name} if named_again or not at else {})
            head = ({} if at else {"id": f"c{index}"}) | ({"index": index} if numbered else {})
            deltas.append({"tool_calls": [{**head, "function": function}]})
    payloads = [json.dumps({"choices": [{"delta": delta}]}, ensure_ascii=False) for delta in deltas]
    body = "".join(f"data: {payload}\n\n" for payload in payloads).encode(errors="backslashreplace")
    body = (body + chunk({}, "length") + DONE).replace(b"\n", chance.choice([b"\n", b"\r\n", b"\r"]))

    source = Source("live", "m", Pieces(split(body, chance)), secret="sk-0123456789abcdef")
    transcript = start(source, ["manual", "prebuilt"][seed % 2]).wait()
    reply = summarise(transcript)["replies"][0]
    assert (transcript.ending, reply["text"]) == ("answered", text)
    assert [(call["id"], call["arguments"], call["outcome"]) for call in reply["calls"]] == [
        ("c0", {"text": value}, "ok"),
        ("c1", {"host": {"host": {}}}, "ok"),
        ("c2", None, "invalid_arguments"),
    ]
    assert transcript.model_calls[0].response.raw.rstrip().encode() == body.rstrip()
