"""What the lessons of Part 1 say beyond their scenarios' `expect` blocks."""

import importlib
import inspect
import json

import langchain.agents
import pytest
from langchain.agents import create_agent, middleware
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.prebuilt import create_react_agent
from pydantic import ValidationError

from tests.support.model_server import ModelServer, reply_to
from toolcall_lab.course.claims import finish
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.paths import LESSONS
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.translate import schema_of
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import played_source
from toolcall_lab.text import LANGUAGES
from toolcall_lab.trace.events import NodeEntered

SLUGS = ["define-a-tool", "bind-tools", "manual-execution", "build-the-graph", "prebuilt-agent"]
define, bind, manual, graph, prebuilt = (importlib.import_module(f"lessons.{slug}.example") for slug in SLUGS)


def run_of(name, language="en", **options):
    return finish(load_scenario(name, language), **options)[1]


def requests(transcript):
    return [json.loads(model_call.request.body) for model_call in transcript.model_calls]


def path(run):
    return [event.node for event in run.log.since() if isinstance(event, NodeEntered)]


def call(name, **arguments):
    return {"name": name, "args": arguments, "id": "call_1", "type": "tool_call"}


@pytest.fixture(scope="module")
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def model(server):
    return ChatOpenAI(model="stand-in", base_url=server.url, api_key="unused", timeout=30)


def test_the_plain_function_has_a_bug_that_the_bounds_keep_out():
    assert (define.fee(3), define.fee(-5)) == ("10 USD", "-6 USD")
    assert define.quote_fee.invoke({"kg": -5}) == "-6 USD"
    assert [define.checked_fee.invoke({"kg": kg}) for kg in (1, 30)] == ["6 USD", "64 USD"]
    for kg in (-5, 31, "heavy"):
        with pytest.raises(ValidationError):
            define.checked_fee.invoke({"kg": kg})


def test_bounds_and_the_description_reach_the_schema():
    assert schema_of(define.checked_fee).parameters["properties"] == {
        "kg": {"description": "In kg", "minimum": 1, "maximum": 30, "type": "integer"}
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_recordings_differ_only_in_the_descriptions_that_the_lesson_quotes(language):
    text = (LESSONS / "define-a-tool" / f"{language}.md").read_text(encoding="utf-8")
    sent = [requests(run_of(f"tariffs-{kind}", language))[0] for kind in ("alike", "described", "swapped")]
    alike, own, swapped = ([tool["function"].pop("description") for tool in each["tools"]] for each in sent)
    assert sent[0] == sent[1] == sent[2]
    assert (alike[0], swapped) == (alike[1], own[::-1])
    assert all(f"| `tariff_{x}` | {alike[0]} | {words} |" in text for x, words in zip("ab", own, strict=True))


@pytest.mark.parametrize(
    ("name", "language", "chosen", "phrase"),
    [
        ("tariffs-alike", "en", "tariff_a", "10 USD"),
        ("tariffs-described", "en", "tariff_b", "38 USD"),
        ("vague-description", "en", "calculate_due_date", "260 days"),
        ("precise-description", "en", "search_company_faq", "15 days"),
        ("vague-description", "ko", "get_product_info", "remote control"),
        ("precise-description", "ko", "get_product_info", "47 units"),
    ],
)
def test_the_recordings_show_what_the_lesson_retells(name, language, chosen, phrase):
    transcript = run_of(name, language)
    assert [asked.name for asked in transcript.calls] == [chosen]
    assert phrase in transcript.answer


def test_binding_adds_only_the_tools_field_and_the_call_has_no_text():
    bound = run_of("bound-call")
    [with_tools], [without] = requests(bound), requests(run_of("unbound-question"))
    assert with_tools.pop("tools")
    assert with_tools == without
    assert bound.model_calls[0].text == ""


def test_schemas_travel_with_every_request():
    first, second = requests(run_of("you-execute"))
    assert first["tools"] == second["tools"]


def test_no_argument_fragment_is_json_by_itself():
    [asked] = run_of("bound-call").calls
    assert json.loads("".join(asked.fragments)) == {"order_id": "ORD-1002"}
    for fragment in asked.fragments:
        with pytest.raises(json.JSONDecodeError):
            json.loads(fragment)


def test_bind_tools_leaves_the_model_as_it_was(server, model):
    bind.ask(model, [define.quote_fee], [HumanMessage("Hello")])
    model.invoke("Hello")
    assert ["tools" in request.body for request in server.requests[-2:]] == [True, False]


def test_an_ignored_tool_choice_is_no_http_error():
    assert run_of("choice-ignored").model_calls[0].response.status == 200


def test_the_second_request_holds_the_whole_history():
    roles = [message["role"] for message in requests(run_of("you-execute"))[1]["messages"]]
    assert roles == ["system", "user", "assistant", "tool", "tool"]


def attach(choose):
    run = Run(scenario_spec(load_scenario("you-break-the-pairs", "en"))).start()
    paused = run.wait()
    ids = [asked.id for asked in paused.calls]
    run.pauses.attach_ids(paused.event_count, dict(zip(ids, choose(*ids), strict=True)))
    return run.wait()


@pytest.mark.parametrize(
    ("choose", "complaint"),
    [
        (lambda first, second: (first, None), "no tool message"),
        (lambda first, second: (first, "call_0000"), "answers no open call"),
        (lambda first, second: (first, first), "answers no open call"),
    ],
)
def test_a_broken_pair_gets_a_400_after_both_functions_ran(choose, complaint):
    transcript = attach(choose)
    assert transcript.model_calls[-1].response.status == 400
    assert complaint in transcript.ended.detail
    assert transcript.tools_run == 2


def test_swapped_ids_pass_the_server():
    transcript = attach(lambda first, second: (second, first))
    lookup = transcript.calls[0]
    assert (transcript.ending, lookup.name) == ("answered", "lookup_order_status")
    assert "2026-03-16" in lookup.result_text


@pytest.mark.parametrize(
    ("asked", "phrase"),
    [
        (call("lookup_order_status", order_id="ORD-1002"), "in transit"),
        (call("lookup_order_status", order_id="ORD-9999"), "no order"),
        (call("calculate_due_date", days_after=4000), "365"),
        (call("delete_order"), "no such tool"),
    ],
)
def test_execute_answers_every_call_under_its_id(asked, phrase):
    result = manual.execute(asked)
    assert result.tool_call_id == "call_1"
    assert phrase in result.text


def test_invoking_with_the_whole_call_attaches_the_id():
    result = define.quote_fee.invoke(call("quote_fee", kg=3))
    assert (type(result), result.tool_call_id, result.text) == (ToolMessage, "call_1", "10 USD")


def test_the_graph_goes_round_twice():
    run, _ = finish(load_scenario("graph-two-rounds", "en"))
    assert path(run) == ["model", "tools", "model", "tools", "model"]


def test_a_played_call_goes_round_and_any_text_ends_the_run():
    run = Run(scenario_spec(load_scenario("graph-your-path", "en"), played_source())).start()
    lookup = ScriptedCall("lookup_order_status", '{"order_id": "ORD-1002"}')
    run.pauses.play(run.wait().event_count, ScriptedReply(calls=(lookup,)))
    run.pauses.play(run.wait().event_count, ScriptedReply("A hundred years."))
    assert run.wait().answer == "A hundred years."
    assert path(run) == ["model", "tools", "model"]


def test_with_no_reducer_only_the_result_is_sent():
    broken = run_of("graph-no-reducer")
    assert [message["role"] for message in requests(broken)[1]["messages"]] == ["system", "tool"]
    assert broken.started.edges == run_of("graph-two-rounds").started.edges


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_create_agent_sends_the_same_bytes(language, bare):
    ours, theirs = (
        [model_call.request.body for model_call in run_of(name, language, bare=bare).model_calls]
        for name in ("manual-order-and-date", "prebuilt-order-and-date")
    )
    assert ours == theirs


@pytest.mark.parametrize("fault", ["unknown-tool", "invalid-arguments"])
def test_the_bare_loops_differ_on_a_bad_call_and_the_guarded_ones_agree(fault):
    def endings(bare):
        return [run_of(fault, loop=loop, bare=bare).ending for loop in ("manual", "prebuilt")]

    assert endings(bare=True) == ["crashed", "answered"]
    assert endings(bare=False) == ["answered", "answered"]


def test_what_comes_with_create_agent(server, model):
    agent = prebuilt.build_agent(model)
    assert set(agent.builder.nodes) == {"model", "tools"}
    assert agent.config["recursion_limit"] == 9_999
    state = agent.invoke({"messages": [HumanMessage("Where is ORD-1002?")]})
    assert [message.type for message in state["messages"]] == ["human", "ai", "tool", "ai"]
    assert [request.body["messages"][0]["content"] for request in server.requests[-2:]] == [
        prebuilt.PROMPT
    ] * 2


def test_a_return_direct_tool_ends_the_run(model):
    agent = create_agent(model, [tool(return_direct=True)(define.fee)])
    assert agent.invoke({"messages": [HumanMessage("1 kg?")]})["messages"][-1].type == "tool"


def test_text_is_the_same_for_both_shapes_of_content():
    blocks, string = (prebuilt.read_content(shape).splitlines() for shape in ("blocks", "string"))
    assert blocks[0].startswith("content: [")
    assert string[0] == "content: '2026-03-16'"
    assert blocks[1] == string[1] == "text: '2026-03-16'"


def test_the_map_from_older_tutorials(model):
    assert not hasattr(langchain.agents, "AgentExecutor")
    with pytest.warns(DeprecationWarning, match="create_agent"):
        assert "agent" in create_react_agent(model, prebuilt.TOOLS).builder.nodes
    old, new = (set(inspect.signature(build).parameters) for build in (create_react_agent, create_agent))
    assert {"prompt", "pre_model_hook", "post_model_hook"} <= old - new
    assert {"system_prompt", "middleware"} <= new - old
    assert {"before_model", "after_model", "ModelCallLimitMiddleware"} <= set(middleware.__all__)


ODD_CALLS = {
    "no call": [],
    "two calls": [("lookup_order_status", {"order_id": "ORD-1001"})] * 2,
    "unknown order": [("lookup_order_status", {"order_id": "ORD-9999"})],
    "unknown tool": [("delete_order", {})],
    "bad arguments": [("lookup_order_status", {}), ("checked_fee", {"kg": 500})],
}


@pytest.mark.parametrize("calls", ODD_CALLS.values(), ids=ODD_CALLS)
def test_each_script_survives_a_model_that_keeps_doing_something_else(calls, monkeypatch, capsys):
    with ModelServer(lambda body: reply_to(body, "Something else.", calls)) as odd:
        settings = {"OPENAI_BASE_URL": odd.url, "OPENAI_API_KEY": "unused", "MODEL": "stand-in"}
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        for example in (define, bind, manual, graph, prebuilt):
            example.main()
            assert "Something else." in (printed := capsys.readouterr().out) or "No answer." in printed
