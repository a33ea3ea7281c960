"""No secret, in any spelling, is in any event. Nothing else changes, and nothing that is sent."""

import json
import os
import re
import string
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from random import Random
from unittest.mock import patch
from urllib.parse import quote

import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.model_server import DONE, chunk
from tests.support.runs import asks, echo, part, ran, save, source_for, spec_for, start
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.runs.branches import fork, next_question
from toolcall_lab.settings.secrets import Secrets, known_secrets, masked_and_shortened, secrets_in
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.source import Source
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.watch.conversations import Conversations

# Each secret has these marks at its ends and in its middle. No escape changes them but \u.
MARKS = "Zq7X", "Vt9R", "Kp6J"
AWKWARD = st.text(string.ascii_lowercase + "\"\\/'%&+ \n\t<é비📦", max_size=8)
SECRETS = st.builds(lambda a, b: f"{MARKS[0]}{a}{MARKS[1]}{b}{MARKS[2]}", AWKWARD, AWKWARD)
KEY = "sk-Zq7Xw2Vt9Rm4Kp6Jn8Hd3Fb5"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def every_letter_escaped(text):
    return "".join(rf"\u{unit}" for unit in re.findall("....", text.encode("utf-16-be").hex().upper()))


JSON_SPELLINGS = [
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1].replace("/", r"\/"),
    every_letter_escaped,
]
PRINTED = [lambda text: repr(text)[1:-1], lambda text: repr(text.encode())[2:-1]]
SPELLINGS = st.sampled_from([str, quote, *PRINTED, *JSON_SPELLINGS])


def pieces(text, chance):
    cuts = sorted(chance.sample(range(len(text)), min(len(text), chance.choice([0, 3, 12, 200]))))
    return [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]


def leaks(output):
    """Reads as a person would: every string, each field's strings joined, and the JSON inside those."""
    fields = defaultdict(str)

    def read(value, name):
        if isinstance(value, dict):
            for inner, item in value.items():
                read(item, inner)
        elif isinstance(value, list):
            for item in value:
                read(item, name)
        elif isinstance(value, str):
            fields[name] += value
            for line in re.findall(r"(?m)^data: (\{.*)", value):
                read(json.loads(line), name)

    read(json.loads(output), "")
    text = re.sub(r"\\+u00([0-7].)", lambda found: chr(int(found[1], 16)), " ".join(fields.values()))
    return [mark for mark in MARKS if mark in text]


class Parrot:
    """Says and passes on what it is given, in fragments. Then it quotes the result."""

    def __init__(self, said, written, chance):
        self.said, self.written, self.chance, self.bodies = said, written, chance, []

    def reply(self, body):
        self.bodies.append(body)
        last = body["messages"][-1]
        text = last["content"] if last["role"] == "tool" else self.said
        parts = [chunk({"content": piece}) for piece in pieces(text, self.chance)]
        if last["role"] == "tool":
            return [*parts, chunk({}, "stop"), DONE]
        parts += [chunk({"reasoning": piece}) for piece in pieces(text, self.chance)]
        parts += [part("", "echo", "call_0"), *map(part, pieces(self.written, self.chance))]
        return [*parts, chunk({}, "tool_calls"), DONE]

    def send(self, request, context):
        return httpx2.Response(200, content=iter(self.reply(json.loads(request.body))))


@seeded
@given(SECRETS, SPELLINGS, st.sampled_from(JSON_SPELLINGS), st.booleans(), st.randoms(use_true_random=True))
def test_a_run_keeps_no_secret_and_sends_it_unchanged(secret, spell, as_json, is_typed, chance):
    said = f"It is {spell(secret)}."
    parrot = Parrot(said, f'{{"text": "{as_json(secret)}"}}', chance)
    source = Source("live", "m", parrot, secret=secret * is_typed)
    with patch.dict(os.environ, {} if is_typed else {"SHOP_PASSWORD": secret}):
        run = start(source, chance.choice(["manual", "prebuilt"]), question=said)
        transcript = run.wait()
        trace = write_trace(run.log.since())
        replay = start(recorded_source([Transcript(read_trace(trace))]), question=transcript.questions[0])
        assert replay.wait().answer == transcript.answer == "echo [key]"
    assert leaks(trace) == leaks(json.dumps(summarise(transcript))) == []
    assert (transcript.questions, transcript.calls[0].arguments) == (["It is [key]."], {"text": "[key]"})
    assert "".join(transcript.calls[0].fragments) == '{"text": "[key]"}'
    assert ran(run) == [("echo", secret)]
    assert [m["content"] for m in parrot.bodies[1]["messages"][1:]] == [said, said, f"echo {secret}"]


@seeded
@given(SECRETS, SPELLINGS, st.sampled_from(JSON_SPELLINGS), st.booleans(), st.randoms(use_true_random=True))
def test_a_watch_keeps_no_secret_and_notices_only_real_changes(secret, spell, as_json, tampers, chance):
    said = f"{'So. ' * chance.randint(44, 50)}{spell(secret)}."  # Near where a notice cuts its quote.
    parrot = Parrot(said, f'{{"text": "{as_json(secret)}"}}', chance)
    call = {"id": "call_0", "function": {"name": "echo", "arguments": json.dumps({"text": secret})}}
    messages = [
        {"role": "user", "content": said},
        {"role": "assistant", "content": said + "!" * tampers, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "call_0", "content": secret},
    ]
    conversations = Conversations(secrets=Secrets([secret]))
    for count in (1, 3):
        body = {"model": "m", "stream": True, "messages": messages[:count]}
        sent, reply = json.dumps(body).encode(), parrot.reply(body)
        conversations.observe("chat/completions", sent, "", lambda reply=reply: (200, reply)).join()
    conversations.close()
    (watched,) = conversations.kept()
    assert leaks(write_trace(watched.log.since())) == leaks(json.dumps(summarise(watched.run))) == []
    assert [notice.kind for notice in watched.run.model_calls[0].notices] == ["rewritten_history"] * tampers
    assert watched.run.answer == "[key]"


@seeded
@given(st.lists(st.tuples(st.integers(0, 2), st.text('sk-Zq\\u0"é', min_size=1, max_size=5)), max_size=90))
def test_fragments_that_only_look_like_a_secret_stay_as_they_came(sent):
    log = EventLog(secrets=Secrets([KEY]))
    deltas = [ev.CallDelta(at, "id", "echo", text) if at else ev.TextDelta(text) for at, text in sent]
    for event in [*deltas, ev.Ended("cancelled")]:
        log.append(event)
    kept = [replace(event, at=0) for event in log.since()[:-1] if getattr(event, "fragment", True)]
    assert sorted(kept, key=position) == sorted(deltas, key=position)


def position(delta):
    return getattr(delta, "position", 0)


def test_a_tool_that_returns_a_secret_replays(monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    from_the_environment = echo.model_copy()
    from_the_environment.func = lambda text: os.environ["SHOP_TOKEN"]
    source = Source("live", "m", Parrot("", '{"text": "a"}', Random(0)))
    saved = start(source, tools=[from_the_environment]).wait()
    monkeypatch.setenv("SHOP_TOKEN", "another-token-42")
    assert start(recorded_source([saved]), tools=[from_the_environment]).wait().answer == "[key]"


@pytest.mark.parametrize("tool", [save, echo], ids=["approval", "fork"])
def test_an_edit_that_leaves_a_mask_passes_the_secret_on(serve, loop, tool):
    source = source_for(serve(asks((tool.name, {"text": f"Use {KEY}"}))), api_key=KEY)
    run, edited = start(source, loop, tools=[tool]), {"text": "Try [key]"}
    shown = run.wait()
    if shown.paused:
        run.pauses.approve(shown.event_count, edited)
    else:
        run = fork(run, ev.Edited(shown.calls[0].id, edited))
    assert run.wait().calls[0].edit.arguments == edited
    assert ran(run)[-1] == (tool.name, f"Try {KEY}")
    assert leaks(write_trace(run.log.since())) == []


def test_a_chat_still_masks_a_key_after_another_is_typed():
    parrot = Parrot(KEY, '{"text": "a"}', Random(0))
    first = start(Source("live", "m", parrot, secret=KEY))
    first.wait()
    second = next_question(first, spec_for(Source("live", "m", parrot, secret="sk-another-key-123")))
    assert second.wait().ending == "answered"
    assert leaks(write_trace(second.log.since())) == []


@pytest.mark.parametrize(
    ("name", "value", "text", "expected"),
    [
        ("SHOP_PASSWORD", 'p"ss\\w0rd', r'{"a": "p\"ss\\w0rd"}', '{"a": "[key]"}'),
        ("DB_PASS", "correct horse battery", "correct horse battery staple", "[key] staple"),
        ("DATABASE_URL", "postgresql://me:p%40ssw0rd@db/shop", "me p@ssw0rd shop", "me [key] shop"),
        ("API_KEY_2", KEY, f"{KEY[:20]}… {KEY}", "[key]… [key]"),
        ("OPENAI_CUSTOM_HEADERS", f"X-Team: blue\nX-Gate: Bearer {KEY}", f"blue {KEY}", "blue [key]"),
        ("ANTHROPIC_CUSTOM_HEADERS", "X-Gate:c2VjcmV0MTIz==", "X-Gate c2VjcmV0MTIz==", "X-Gate [key]"),
        ("OTEL_EXPORTER_OTLP_HEADERS", f"team=blue,gate={KEY}", f"blue {KEY}", "blue [key]"),
        ("SHOP_PASSWORD", "administrator7!", "the administrator", None),
        ("ANTHROPIC_API_KEY", f"sk-ant-api03-{'Zq7X' * 20}", "sk-ant-api03-Zq", None),
        ("OPENAI_API_KEY", "ollama", "ollama serve", None),
        ("OPENAI_API_KEY", "not-needed", "not-needed", None),
        ("POSTGRES_PASSWORD", "postgres", "postgres", None),
        ("USE_TOKEN", "1", "ORD-1002", None),
        ("SORT_KEY", "customer_name", "customer_name", None),
        ("SSH_KEY", __file__, __file__, None),
        ("MODEL", "qwen3-0.6b-instruct", "qwen3-0.6b-instruct", None),
    ],
)
def test_what_counts_as_a_secret(name, value, text, expected):
    assert secrets_in({name: value}).hide(text) == (expected or text)


def test_a_secret_is_masked_as_a_name_and_as_a_number():
    hidden = Secrets([KEY, "123456789012"]).hide_in({KEY: [123456789012, 7, True, None]})
    assert hidden == {"[key]": ["[key]", 7, True, None]}


def test_the_env_file_counts_as_it_is_now(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for token in ("first-token-1", "the-second-token-2"):
        (tmp_path / ".env").write_text(f"shop_token={token}\n")
        assert known_secrets().hide(token) == "[key]"
    assert masked_and_shortened(f"Wrong: {token}", 12) == "Wrong: [key]"
