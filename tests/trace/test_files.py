import codecs
import json
import random
from pathlib import Path

import pytest

from tests.support.model_server import chunk, reply_to
from tests.support.runs import asks, echo, save, spec_for, start, stream
from toolcall_lab.analysis.difference import first_difference, measures
from toolcall_lab.analysis.moments import count_moments, events_until
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.main import main
from toolcall_lab.course.prepare import replay_spec
from toolcall_lab.runs.branches import next_question
from toolcall_lab.runs.run import Run
from toolcall_lab.text import LANGUAGES
from toolcall_lab.trace.files import MAX_EVENTS, TraceFileError, read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.wire_view import wire_rows

# Never write this file again: it stands for the traces that people have already saved.
VERSION_1 = (Path(__file__).parent / "version-1-trace.json").read_bytes()
EVENTS = json.loads(VERSION_1)["events"]


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields).encode()


def with_field(kind, **fields):
    return changed(events=[event | fields if event["type"] == kind else event for event in EVENTS])


def test_a_run_survives_a_round_trip_paused_or_ended(serve, loop):
    run = start(
        serve(asks(("echo", {"text": "남해\u2028"}), ("save", {"text": "a"}))), loop, tools=[echo, save]
    )
    pause = run.wait().event_count
    assert read_trace(write_trace(run.log.since())) == run.log.since()
    run.pauses.approve(pause, {"text": "b"})
    assert run.wait().ending == "answered"
    assert read_trace(write_trace(run.log.since())) == run.log.since()


@pytest.mark.parametrize(
    "content", [VERSION_1, codecs.BOM_UTF8 + VERSION_1.replace(b"\n", b"\r\n")], ids=["plain", "windows"]
)
def test_version_1_always_opens(content):
    transcript = Transcript(read_trace(content))
    assert [(call.name, call.outcome) for call in transcript.calls] == [
        ("lookup_order_status", "ok"),
        ("calculate_due_date", "ok"),
    ]
    assert "2026-03-16" in transcript.answer


def test_version_2_always_opens_and_is_saved_again_as_it_was():
    content = (Path(__file__).parent / "version-2-trace.json").read_bytes()  # Never write this one again.
    events = read_trace(content)
    assert Transcript(events).answer == "The tools said: Shipped."
    for old, new in zip(
        *(json.loads(each)["events"] for each in (content, write_trace(events))), strict=True
    ):
        assert old.items() <= new.items()


REFUSALS = {
    "empty": (lambda: b"", "not_json"),
    "cut short": (lambda: VERSION_1[:-40], "not_json"),
    "deeply nested": (lambda: b"[" * 100_000, "not_json"),
    "other JSON": (lambda: b"[1]", "not_a_trace"),
    "newer": (lambda: changed(version=4, events="anything"), "newer"),
    "no version": (lambda: changed(version=None), "damaged"),
    "unknown event": (lambda: with_field("node", type="dance"), "damaged"),
    "unknown outcome": (lambda: with_field("result", outcome="fine"), "damaged"),
    "no request": (lambda: with_field("request", body="[]"), "damaged"),
    "call out of place": (lambda: with_field("call", position=10**9), "damaged"),
    "endless time": (lambda: with_field("ended", at="inf"), "damaged"),
    "absurd tokens": (lambda: with_field("response", input_tokens=10**400), "damaged"),
    "two endings": (lambda: changed(events=EVENTS * 2), "damaged"),
    "no start": (lambda: changed(events=EVENTS[1:]), "incomplete"),
    "no end": (lambda: changed(events=EVENTS[:-1]), "incomplete"),
    "too many events": (lambda: changed(events=[{}] * (MAX_EVENTS + 1)), "too_long"),
    "too large": (lambda: VERSION_1 + b" " * 200 * 2**20, "too_large"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_bad_file_is_refused_with_its_reason(case):
    content, reason = REFUSALS[case]
    with pytest.raises(TraceFileError) as refusal:
        read_trace(content())
    assert refusal.value.reason == reason
    assert all(refusal.value.message(language) for language in LANGUAGES)


def damaged(chance):
    events = [dict(event) for event in EVENTS]
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(events))
        match chance.randrange(4):
            case 0:
                del events[at]
            case 1:
                events.insert(at, dict(chance.choice(EVENTS)))
            case 2:
                kind = events[at]["type"]
                events = [event for event in events if event["type"] != kind]
            case 3:
                field = chance.choice(list(events[at]))
                events[at][field] = chance.choice(["", "x", 0, -1, 999, True, None, [], '{"messages": []}'])
    return changed(events=events)


def readable_files(count):
    chance = random.Random(1)
    while count:
        content = damaged(chance)
        try:
            yield content, read_trace(content)
        except TraceFileError:
            continue
        count -= 1


def test_a_file_that_opens_never_crashes_a_view():
    original = Transcript(read_trace(VERSION_1))
    for _, events in readable_files(400):
        transcript = Transcript(events)
        assert json.dumps(summarise(transcript), allow_nan=False)
        assert measures(original, transcript, "en")
        assert first_difference(transcript, original, "ko") != ""
        assert all(Transcript(events_until(events, n + 1)).ending for n in range(count_moments(events)))


def test_a_file_that_opens_never_crashes_a_replay(tmp_path, capsys):
    path = tmp_path / "trace.json"
    odd_starts = [
        {"scenario": "", "loop": "other"},
        {"scenario": "", "today": "9999-12-31"},
        {"language": "fr"},
    ]
    files = [content for content, _ in readable_files(30)] + [
        with_field("started", **odd) for odd in odd_starts
    ]
    for content in files:
        path.write_bytes(content)
        status = main(["ask", "--replay", str(path), "--json"])
        output = capsys.readouterr()
        assert (
            "cannot be run again" in output.err
            if status == 2
            else json.loads(output.out)["ending"] != "crashed"
        )


def chat(server, questions, **options):
    run = start(server, question=questions[0], **options)
    for question in questions[1:]:
        run.wait()
        run = next_question(run, spec_for(server, question=question, **options))
    run.wait()
    return run.log.since()


def thinks(times, text):
    return lambda body: stream(
        *[chunk({"reasoning": text})] * times, chunk({"content": "Hi."}), finish="stop"
    )


@pytest.mark.slow
def test_a_long_chat_with_long_reasoning_opens_again(serve):
    events = chat(serve(thinks(4_000, "Let me think. " * 2)), [f"Question {number}" for number in range(24)])
    content = write_trace(events)
    assert len(content) > 20 * 2**20
    assert read_trace(content) == events
    assert Transcript(events).ending == "answered"
    assert sum(len(str(row)) for _, row in wire_rows(Transcript(events), "en")) < 20 * 2**20


@pytest.mark.parametrize("text", ["plain", "한글", '"\\\x01'])
def test_a_run_stops_before_its_trace_is_too_large_to_open(serve, monkeypatch, text):
    monkeypatch.setattr("toolcall_lab.trace.log.MAX_WEIGHT", 200_000)
    events = chat(serve(thinks(10, text * 100)), ["Go."] * 12)
    assert events[-1].cause == "trace_size"
    assert 100_000 < len(content := write_trace(events)) < 200_000
    assert read_trace(content) == events


def test_a_question_asked_twice_replays_both_replies(serve):
    answers = iter(["First.", "Second."])
    events = chat(serve(lambda body: reply_to(body, next(answers))), ["Go."] * 2, memory=False, tools=())
    again = Run(replay_spec(Transcript(events))).start().wait()
    assert [call.text for call in again.model_calls] == ["First.", "Second."]


@pytest.mark.parametrize(
    ("name", "words"), [("notes.txt", "not overwritten"), ("no/run.json", "that exists")]
)
def test_a_bad_place_to_save_is_found_before_the_model_is_asked(serve, tmp_path, capsys, name, words):
    (tmp_path / "notes.txt").write_text("Mine.")
    server = serve()
    assert main(["ask", "--base-url", server.url, "--model", "m", "--save", str(tmp_path / name)]) == 2
    assert words in capsys.readouterr().err
    assert (server.requests, (tmp_path / "notes.txt").read_text()) == ([], "Mine.")
    assert [main(["ask", "--save", str(tmp_path / "run.json")]) for _ in range(2)] == [0, 0]
