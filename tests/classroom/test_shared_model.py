import json
import threading
import time

import pytest

from tests.support.model_server import (
    HANG,
    MODEL,
    ModelServer,
    Reply,
    chunk,
    error,
    event,
    reply_to,
    stand_in,
)
from tests.support.wire_formats import opens_with
from toolcall_lab.analysis.summary import explain
from toolcall_lab.classroom.budget import load_budgets, reserve
from toolcall_lab.classroom.hosting import set_budgets
from toolcall_lab.classroom.room import load_room
from toolcall_lab.classroom.shared_model import MAX_CALLS_AT_ONCE, metered
from toolcall_lab.classroom.tables import reservations, tickets
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.setup import question_spec
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import live_source
from toolcall_lab.sources.same_replies import with_same_replies
from toolcall_lab.trace.events import Ended, Queued

KEY = "sk-host-0123456789abcdWXYZ"
QUOTED = "Incorrect API key provided: sk-host-01****WXYZ"


@pytest.fixture
def model():
    with ModelServer(key=KEY) as server:
        yield server


@pytest.fixture
def source(store, room, model):
    set_budgets(store, per_learner=50_000, per_class=500_000)

    def make(token="ann", *, slots=1, stream=True, url=model.url):
        live = live_source(Endpoint(url, MODEL, KEY, stream=stream))
        return metered(live, store, token, slots, "en")

    return make


def start(source, loop="manual"):
    return Run(question_spec("Where is ORD-1002?", source, "en", loop=loop)).start()


def ending(run):
    run.wait()
    assert isinstance(run.log.last, Ended)
    return run.log.last


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def count(store, table):
    with store.read() as db:
        return len(db.execute(table.select()).all())


def spent(store, token="ann"):
    until(lambda: not count(store, tickets) and not count(store, reservations))
    return load_budgets(store, token).learner.spent


@pytest.mark.parametrize("stream", [True, False])
def test_each_call_is_capped_and_settled_to_its_real_usage(store, source, model, stream):
    assert ending(start(source(stream=stream))).ending == "answered"
    assert [request.body["max_tokens"] for request in model.requests] == [1024, 1024]
    assert spent(store) == 60


def test_a_reply_without_usage_costs_its_worst_case(store, source, model):
    model.handler = lambda body: reply_to(body, "Hello.", usage=None)
    ending(start(source()))
    assert spent(store) == len(model.requests[0].raw) + 1024


@pytest.mark.parametrize(("share", "calls"), [(with_same_replies, 2), (lambda source: source, 4)])
def test_a_comparison_pays_for_what_it_asks(store, source, model, share, calls):
    both = share(source())
    runs = [start(both, loop) for loop in ("manual", "prebuilt")]
    assert [ending(run).ending for run in runs] == ["answered"] * 2
    assert (len(model.requests), spent(store)) == (calls, 30 * calls)


@pytest.mark.parametrize(
    ("learner", "whole", "cause"), [(15_000, 500_000, "learner_budget"), (500_000, 15_000, "class_budget")]
)
def test_runs_at_once_cannot_overspend(store, source, model, learner, whole, cause):
    set_budgets(store, per_learner=learner, per_class=whole)

    def dearest(body):
        usage = {"prompt_tokens": len(json.dumps(body, ensure_ascii=False)), "completion_tokens": 1024}
        return reply_to(body, "Hello.", usage=usage)

    model.handler = dearest
    runs = [start(source(token, slots=4)) for token in ("ann", "bob") for _ in range(4)]
    assert {(end.ending, end.cause or None) for end in map(ending, runs)} == {
        ("answered", None),
        ("model_error", cause),
    }
    each = [spent(store, token) for token in ("ann", "bob")]
    assert max(each) <= learner and sum(each) <= whole


def test_a_waiting_run_is_told_its_place_and_stop_leaves_the_queue(store, source, model):
    model.handler = lambda body: Reply([chunk({"content": "Hm"}), HANG])
    first = start(source("teacher"))
    until(lambda: model.requests)
    model.handler = stand_in
    second = start(source("ann"))
    until(lambda: count(store, tickets) == 2)
    third = start(source("bob"))

    def places():
        return [each.place for each in third.log.since() if isinstance(each, Queued)]

    until(lambda: places() == [2])
    second.stop()
    until(lambda: places() == [2, 1])
    first.stop()
    assert ending(third).ending == "answered"
    assert places() == [2, 1, 0]
    assert (spent(store, "ann"), spent(store, "bob")) == (0, 60)
    assert model.hung_up.wait(10)


def test_one_browser_cannot_pile_up_calls(store, source, model):
    gate = threading.Event()
    model.handler = lambda body: gate.wait(30) and reply_to(body, "Hello.")
    runs = [start(source()) for _ in range(MAX_CALLS_AT_ONCE + 1)]
    until(lambda: any(isinstance(run.log.last, Ended) for run in runs))
    gate.set()
    assert [ending(run).cause for run in runs].count("model_busy") == 1
    assert spent(store) == 30 * MAX_CALLS_AT_ONCE


def test_someone_outside_the_class_never_reaches_the_model(source, model):
    assert ending(start(source("stranger"))).detail == "Join the class first."
    assert model.requests == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(401, QUOTED), "wrong_key"),
        (error(400, "stream_options: not for sk-host-01****WXYZ"), "bad_request"),
        (error(429, f"Rate limit reached. {QUOTED}"), "rate_limit"),
        (Reply([chunk({"content": "Hi"}), event({"error": {"message": QUOTED}})]), "stream_error"),
        (Reply([f"event: error\ndata: {QUOTED}\n\n".encode()]), "stream_error"),
        (Reply([json.dumps({"detail": QUOTED}).encode()]), "not_a_reply"),
        (Reply([f"<html>{QUOTED}</html>".encode()]), "not_a_reply"),
    ],
)
def test_no_part_of_the_key_reaches_a_trace_or_the_log(store, source, model, caplog, reply, cause):
    model.handler = lambda body: reply
    run = start(source())
    ended = ending(run)
    assert cause == (ended.detail if ended.cause == "class_model" else ended.cause)
    assert "key" not in explain(ended, "en") and "URL" not in explain(ended, "en")
    assert "WXYZ" not in repr(run.log.since()) + caplog.text
    assert (spent(store) == 0) == (reply.status != 200)


def test_a_server_that_wants_another_name_for_the_cap_gets_it(store, source, model):
    model.handler = lambda body: (
        error(400, "Use 'max_completion_tokens' instead.") if "max_tokens" in body else stand_in(body)
    )
    assert ending(start(source())).ending == "answered"
    assert model.requests[-1].body["max_completion_tokens"] == 1024
    assert spent(store) == 60


def test_a_call_under_way_does_not_make_the_budget_look_spent(store, source):
    reserve(store, "ann", 50_000)
    left = load_room(store).tokens_left
    assert (left("ann"), left("teacher"), left("stranger")) == (50_000, 500_000, 0)


@pytest.mark.parametrize("stream", [True, False])
def test_the_class_model_is_capped_and_billed_in_every_format(store, room, serve, format, stream):
    set_budgets(store, per_learner=50_000, per_class=500_000)
    server = serve(opens_with(format, "", [("lookup_order_status", {"order_id": "ORD-1002"})]), format=format)
    live = live_source(Endpoint(server.url, MODEL, KEY, stream=stream, format=format))
    assert ending(start(metered(live, store, "ann", 1, "en"))).ending == "answered"
    cap = "max_output_tokens" if format == "responses" else "max_tokens"
    assert ([request.body[cap] for request in server.requests], spent(store)) == ([1024, 1024], 60)
