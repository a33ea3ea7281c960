"""What `streaming` and `many-tools` claim, beyond each scenario's `expect` block."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_openai import ChatOpenAI

from tests.support.model_server import DONE, ModelServer, Reply, chunk
from toolcall_lab.course.claims import finish
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.course.tables import table_rows
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.translate import STREAM_MODES
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import scripted_source
from toolcall_lab.text import LANGUAGES
from toolcall_lab.toolsets.samples import from_example

in_both_languages = pytest.mark.parametrize("language", LANGUAGES)


def run_of(name, language="en"):
    return finish(load_scenario(name, language))[1]


def bodies(name, language="en"):
    return [json.loads(call.request.body) for call in run_of(name, language).model_calls]


def offered(body):
    return [tool["function"]["name"] for tool in body["tools"]]


def run_with(name, *replies):
    scenario = load_scenario(name, "en")
    return Run(scenario_spec(scenario, scripted_source({scenario.question: replies}))).start().wait()


@in_both_languages
def test_the_fragments_take_turns_on_the_wire_and_the_table_shows_them_so(language):
    raw = run_of("calls-interleave", language).model_calls[0].response.raw
    deltas = [json.loads(line[6:])["choices"][0]["delta"] for line in raw.splitlines() if "{" in line]
    sent = [delta["tool_calls"][0] for delta in deltas if "tool_calls" in delta]
    assert [(each["index"], "id" in each) for each in sent] == [(0, 1), (1, 1), *[(0, 0), (1, 0)] * 3]
    shown = [row[1:] for row in table_rows("streaming", "chunks", language) if row[0] == "arguments"]
    assert shown == [[each["index"], [each["function"]["arguments"]]] for each in sent[2:]]
    assert shown[-1] == [1, ["00}"]]  # The first prediction quotes it.


def test_only_joining_by_index_gives_the_arguments():
    rows = table_rows("streaming", "joined", "en")
    assert [json.loads(good) for _, [good], _ in rows] == [{"order_id": "ORD-1002"}, {"days_after": 300}]
    with pytest.raises(ValueError, match="Expecting"):
        json.loads(rows[1][2][0])


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(0, 365), min_size=1, max_size=4, unique=True),
    st.sampled_from([None, "stop", "length", "content_filter", "new_word"]),
    st.booleans(),
)
def test_the_streaming_loop_runs_every_call_as_written_or_none(days, reason, last_is_cut):
    written = [json.dumps({"days_after": each}) for each in days]
    written[-1] = written[-1][: -1 if last_is_cut else None]
    calls = tuple(ScriptedCall("calculate_due_date", each) for each in written)
    asks = ScriptedReply(calls=calls, finish_reason=reason, interleaved=True)
    run = run_with("calls-interleave", asks, ScriptedReply("Done."))
    if last_is_cut or reason not in (None, "stop"):
        assert (run.tools_run, len(run.model_calls)) == (0, 1)
    else:
        sent_back = json.loads(run.model_calls[1].request.body)["messages"][2]["tool_calls"]
        assert ([call["function"]["arguments"] for call in sent_back], run.tools_run) == (written, len(days))


@pytest.mark.parametrize("ending", [[], [DONE]])
def test_langchain_is_silent_when_a_stream_just_ends_and_read_reply_is_not(ending):
    call = {"index": 0, "id": "c1", "function": {"name": "calculate_due_date", "arguments": "{}"}}
    parts = [chunk({"role": "assistant", "content": "Wait."}), chunk({"tool_calls": [call]}), *ending]
    shown = []
    with ModelServer(lambda body: Reply(parts)) as server:
        chunks = list(ChatOpenAI(model="m", base_url=server.url, api_key="unused").stream("When?"))
    with pytest.raises(SystemExit, match="Dropped"):
        from_example("streaming", "read_reply")(chunks, shown.append)
    assert "".join(shown) == "Wait."


@in_both_languages
def test_messages_gives_tokens_and_results_and_updates_gives_whole_messages(language):
    rows = [
        (mode, node, *what.split()[::2])
        for [mode], [node], what in table_rows("streaming", "modes", language)
    ]
    tokens = ("messages", "model", "AIMessageChunk"), ("updates", "model", "AIMessage")
    results = ("messages", "tools", "ToolMessage"), ("updates", "tools", "ToolMessage")
    assert [(mode, node, kind) for mode, node, _, kind in rows] == [*tokens, *results, *tokens]
    assert [int(row[2]) > 5 for row in rows] == [row[3] == "AIMessageChunk" for row in rows]
    assert STREAM_MODES == ["tasks", "updates"]  # The lesson explains these two.


@in_both_languages
def test_forty_tools_outweigh_the_question_a_hundred_times_in_each_request(language):
    rows, calls = table_rows("many-tools", "forty", language), run_of("forty-tools", language).model_calls
    for (_, count, tools, question, total), call in zip(rows, calls, strict=True):
        assert (count, total) == (40, len(call.request.body.encode()) // 4)
        assert 100 * question < tools < min(total, 130 * question)


def test_search_and_handoff_offer_only_their_few_and_run_no_other():
    first, second, _ = map(offered, bodies("tools-by-search"))
    assert (first, len(second)) == (["find_tools"], 4)
    desk, billing, _ = map(offered, bodies("second-agent"))
    assert (desk, len(billing)) == (["transfer"], 10)
    asks = ScriptedReply(calls=(ScriptedCall("get_invoice_amount", '{"order_id": "ORD-1002"}'),))
    for name in ("tools-by-search", "second-agent"):
        run = run_with(name, asks, ScriptedReply("Done."))
        assert (run.tools_run, run.calls[0].outcome) == (0, "invalid_arguments")


@in_both_languages
def test_the_reusable_tokens_are_the_start_that_the_requests_share(language):
    names = "only-appending", "old-results-cleared", "history-trimmed", "tools-withdrawn"
    rows = table_rows("many-tools", "cache", language)
    for name, (_, _, reusable, _) in zip(names[:3], rows, strict=False):
        *_, before, last = (
            json.dumps([body["tools"], *body["messages"]], ensure_ascii=False).encode()
            for body in bodies(name, language)
        )
        # The table counts whole messages, so it may miss the start of the one that differs.
        shared = next((at for at, (a, b) in enumerate(zip(before, last, strict=False)) if a != b), 0)
        assert 0 <= shared // 4 - reusable < 25
    appended, cleared, trimmed, withdrawn = rows
    for shorter in (cleared, trimmed):
        assert shorter[1] < appended[1] and shorter[3] > appended[3]
    assert withdrawn[2] == 0


@in_both_languages
def test_the_bill_follows_the_typed_prices(language):
    def cheapest(**prices):
        rows = table_rows("many-tools", "bill", language, **prices)
        return [min(range(len(rows)), key=lambda at: rows[at][column]) for column in (3, 4)]

    forty, search = 0, 2
    assert (cheapest(), cheapest(cached=0.2)) == ([search, search], [search, forty])
    used = [call.response for call in run_of("forty-tools", language).model_calls]
    cost = sum(3 * each.input_tokens + 15 * each.output_tokens for each in used) / 100
    row = table_rows("many-tools", "bill", language, price=3, cached=3, output=15)[forty]
    assert row[3:] == pytest.approx([cost, cost])
