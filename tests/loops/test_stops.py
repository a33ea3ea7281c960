"""The rule: a call runs only if its reply was finished, or ran out of tokens after it."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from tests.support.model_server import DONE, Reply, chunk
from tests.support.runs import first, part, ran, source_for, start, stream
from tests.support.wire_formats import as_chat, opens_with, reply_in
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.limits import CutOff, Refused
from toolcall_lab.loops.plain import PlainLoop, whole
from toolcall_lab.runs.branches import next_question
from toolcall_lab.sources.recorded import recorded_source

# From the servers' documentation and their own clients' types, and not from the product's lists.
GOOD = "stop tool_calls function_call completed end_turn tool_use stop_sequence eos eos_token complete"
LIMITS = "length max_tokens max_output_tokens model_length model_context_window_exceeded"
REFUSALS = "refusal content_filter safety recitation guardrail_intervened"
OTHERS = (
    "abort insufficient_system_resource schema_enforcement_failed server_timeout pause_turn compaction"
    " steered max_messages incomplete stopped not_stop stop_error tool_use_failed lengthy null"
)
CALLS = [("echo", {"text": "a"}), ("echo", {"text": "b"})]
MAY_RUN = {"good": ["a", "b"], "limit": ["a"], "refusal": [], "other": []}


def spelt(words):
    return st.builds(
        lambda word, case, times: case(word) * times,
        st.sampled_from(words.split()),
        st.sampled_from([str.lower, str.upper, str.title]),
        st.integers(1, 2),
    )


invented = st.builds(
    "{}{}".format, st.sampled_from(["", *GOOD.split()]), st.text("qzj_:.*|(7é끝", min_size=1, max_size=8)
)
stops = st.one_of(
    st.tuples(st.just("good"), spelt(GOOD)),
    st.tuples(st.just("limit"), spelt(LIMITS)),
    st.tuples(st.just("refusal"), spelt(REFUSALS)),
    st.tuples(st.just("other"), spelt(OTHERS)),
    st.tuples(st.just("other"), invented),
)
seeded = settings(
    max_examples=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def stops_first(format, kind, word):
    """The first question gets two calls and this stop. A later one gets a finished call."""
    if format == "responses" and kind == "good":
        word = "completed"  # Any other word goes with the status "incomplete".
    stopped, later = (
        opens_with(format, "Hm.", CALLS, stop=word),
        opens_with(format, "", [("echo", {"text": "c"})]),
    )
    return lambda body: (later if "Again." in str(as_chat(body)) else stopped)(body)


def logging_tool():
    log = []
    return safe(tool("echo", description="Repeat.")(lambda text: log.append(text) or text)), log


@pytest.fixture
def switched():
    """One server for all of a test's examples: it answers with the last handler in this list."""
    return []


@pytest.fixture
def server(serve, format, switched):
    return serve(lambda body: switched[-1](body), format=format)


@seeded
@given(stop=stops, streamed=st.booleans())
@example(stop=("other", "server_timeout"), streamed=True)
def test_the_rule_holds_in_a_copied_loop(copied, format, stop, streamed):
    (kind, word), (echo, log) = stop, logging_tool()
    loop = copied([echo], format=format, stream=streamed, handler=stops_first(format, kind, word))
    graph, config = loop.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    if MAY_RUN[kind]:
        graph.invoke({"messages": [("user", "Go.")]}, config)
    else:
        with pytest.raises(CutOff) as raised:
            graph.invoke({"messages": [("user", "Go.")]}, config)
        assert word in str(raised.value)
        assert isinstance(raised.value, Refused) == (kind == "refusal")
    assert sorted(log) == MAY_RUN[kind]

    assert graph.invoke({"messages": [("user", "Again.")]}, config)["messages"][-1].text.endswith("c")
    assert sorted(log) == [*MAY_RUN[kind], "c"]

    log.clear()
    with suppress(SystemExit):
        PlainLoop(loop.model, [echo], "Help.").compile().invoke({"messages": [("user", "Go.")]})
    assert log == (["a", "b"] if kind == "good" else [])


@seeded
@given(stop=stops, streamed=st.booleans())
@example(stop=("refusal", "refusal"), streamed=True)
def test_the_rule_holds_in_the_lab(server, switched, format, loop, stop, streamed):
    kind, word = stop
    switched.append(stops_first(format, kind, word))
    run = start(source_for(server, stream=streamed), loop)
    summary = summarise(run.wait())
    assert sorted(text for _, text in ran(run)) == MAY_RUN[kind]
    assert summary["ending"] == {"refusal": "refused", "other": "truncated"}.get(kind, "answered")
    assert MAY_RUN[kind] or "arguments_broken" not in summary["replies"][0]["repairs"]
    assert kind == "good" or summary["replies"][0]["finish_reason"] == word

    assert next_question(run, replace(run.spec, questions=("Again.",))).wait().answer.endswith("c")
    assert sorted(text for _, text in ran(run)) == [*MAY_RUN[kind], "c"]


@pytest.mark.parametrize("reasons", [("abort", "stop"), ("stop", "abort"), ("length", "abort")])
def test_a_good_reason_does_not_cancel_a_bad_one(serve, copied, loop, reasons):
    calls = [part('{"text": "a"}', "echo", "c1"), part('{"text": "b"}', "echo", "c2", 1)]
    handler = first(stream(*calls, chunk({}, reasons[0]), finish=reasons[1]))
    run = start(serve(handler), loop)
    assert (run.wait().model_calls[0].finish_reason, ran(run)) == ("abort", [])

    echo, log = logging_tool()
    with pytest.raises(CutOff, match="abort"):
        copied([echo], stream=True, handler=handler).compile().invoke({"messages": [("user", "Go.")]})
    assert log == []


def test_a_refusal_that_says_stop_takes_its_calls_with_it(serve, copied, loop):
    opening = chunk({"role": "assistant", "refusal": "No."})
    handler = first(Reply([opening, part('{"text": "a"}', "echo", "c1"), chunk({}, "stop"), DONE]))
    run = start(serve(handler), loop)
    assert (run.wait().ending, ran(run)) == ("refused", [])

    echo, log = logging_tool()
    with pytest.raises(Refused):
        copied([echo], stream=True, handler=handler).compile().invoke({"messages": [("user", "Go.")]})
    assert log == []


@pytest.mark.filterwarnings("ignore:Received unexpected tool content block")
@pytest.mark.parametrize("format", ["anthropic", "responses"])
def test_a_copied_loop_runs_nothing_from_a_stream_that_began_again(copied, format):
    def handler(body):
        return Reply([*reply_in(format, body, "", CALLS).parts[:-2], *reply_in(format, body, "Hi.").parts])

    echo, log = logging_tool()
    graph = copied([echo], format=format, stream=True, handler=handler).compile()
    with pytest.raises(CutOff, match="began again"):
        graph.invoke({"messages": [("user", "Go.")]})
    assert log == []


def test_an_unfinished_reply_stays_so_when_replayed_in_another_format(serve, format):
    recorded = start(serve(opens_with("chat", "", CALLS, stop="abort"))).wait()
    run = start(replace(recorded_source([recorded]), format=format))
    assert (run.wait().ending, ran(run)) == ("truncated", [])


@pytest.mark.parametrize("field", ["finish_reason", "stop_reason", "status", "done_reason", "stopReason"])
def test_a_script_names_the_word_from_any_clients_field(field):
    with pytest.raises(SystemExit, match="unload"):
        whole(AIMessage("Hi", response_metadata={field: "unload"}))
    assert whole(AIMessage("Hi", response_metadata={field: None})).text == "Hi"
