"""What Part 2 and the glossary claim, beyond what a scenario's `expect` block can hold."""

import json
import os
import subprocess
import sys

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError
from langchain_core.messages import HumanMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError

from tests.support.langsmith_server import LangSmithServer
from tests.support.model_server import ModelServer, reply_to
from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.analysis.findings import findings
from toolcall_lab.course.claims import facts, finish
from toolcall_lab.course.glossary import load_glossary
from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.course.scenarios import LOOPS, Claims, load_scenario
from toolcall_lab.loops.approval import ApprovalLoop
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import ManualLoop
from toolcall_lab.runs.langsmith import PERSONAL_RULES, SECRET_RULES, mask
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import load_settings
from toolcall_lab.sources.live import live_source
from toolcall_lab.text import LANGUAGES
from toolcall_lab.toolsets.samples import find_tool, from_example, tool_context
from tools.book_room import book_room
from tools.calculate_due_date import calculate_due_date
from tools.errors import Denied, NotFound
from tools.lookup_order_status import lookup_order_status

both_languages = pytest.mark.parametrize("language", LANGUAGES)


def played(name, language="en", decisions=(), **options):
    scenario = load_scenario(name, language).model_copy(update={"expect": Claims(decisions=decisions)})
    return finish(scenario, **options)


def transcript_of(name, language="en", **options):
    return played(name, language, **options)[1]


def sent(transcript, request):
    return json.loads(transcript.model_calls[request - 1].request.body)["messages"]


def tokens(transcript):
    return [(call.response.input_tokens, call.response.output_tokens) for call in transcript.model_calls]


def call(name, language="en", lesson=None, **arguments):
    return find_tool(name, lesson).invoke(arguments, {"configurable": tool_context(language)})


def press_call(lesson, name, language):
    """Submit a lesson's form with the values that it starts with."""
    blocks = walk(load_lessons(language)[lesson].blocks)
    [form] = [block for block in blocks if block.kind == "call" and block.names == (name,)]
    return call(name, language, lesson, **form.options)


def model_on(server):
    return ChatOpenAI(model="stand-in", base_url=server.url, api_key="unused")


def repeat_a_call(body):
    return reply_to(body, calls=[("calculate_due_date", {"days_after": 500})])


# tool-errors


@both_languages
def test_silent_errors_reach_the_model_as_an_id_and_an_empty_string(language):
    results = sent(transcript_of("silent-errors", language), 2)[-3:]
    assert [set(result) for result in results] == [{"role", "content", "tool_call_id"}] * 3
    assert [result["content"] for result in results] == [""] * 3


def test_a_failure_is_explained_in_the_log_alone(monkeypatch):
    logged = []
    monkeypatch.setattr(
        "toolcall_lab.loops.guards.logger.warning", lambda _, exc_info: logged.append(exc_info)
    )
    run = transcript_of("named-errors")
    [error] = logged
    assert error.__traceback__
    assert str(error) not in run.model_calls[-1].request.body


@both_languages
def test_the_note_tool_stays_in_its_folder(language):
    with pytest.raises(Denied):
        press_call("tool-errors", "read_project_note", language)
    with pytest.raises(NotFound):
        call("read_project_note", language, filename="plan.md")
    assert "14" in call("read_project_note", language, filename="sprint.md")


@both_languages
def test_the_pandas_tool_only_reads(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Denied, match="to_csv"):
        press_call("tool-errors", "run_pandas", language)
    with pytest.raises(Denied, match="agg"):
        call("run_pandas", language, expression='orders.agg("to_csv")')
    assert int(call("run_pandas", language, expression='orders["total"].sum()')) > 0
    assert not (tmp_path / "copy.csv").exists()


# several-tools


def test_namhae_has_the_good_sample_weather():
    assert all(word in press_call("several-tools", "get_weather", "en") for word in ("clear", "17", "sample"))
    assert all(word in press_call("several-tools", "get_weather", "ko") for word in ("맑음", "17", "예시"))


@both_languages
def test_the_steered_run_checks_only_towns_that_the_search_found(language):
    search, *weather = transcript_of("prompt-steers", language).calls
    assert [each.arguments["town"] in search.result_text for each in weather] == [True] * 3


@both_languages
def test_search_first_lets_any_town_through_after_a_search(language):
    scenario = load_scenario("search-first", language)
    guess, search, _, answer = scenario.replies
    _, run = finish(scenario.model_copy(update={"replies": [search, guess, answer]}))
    assert [each.executed for each in run.calls] == [True] * 3


@pytest.mark.parametrize(
    ("between", "second"), [("nothing", "reused"), ("restart", "loaded"), ("new_embedder", "built")]
)
def test_an_index_is_reused_loaded_or_rebuilt(between, second):
    assert from_example("several-tools", "open_index_twice")(between) == f"1. built\n2. {second}"


# limits


@both_languages
def test_twice_the_model_calls_cost_well_over_twice_the_tokens(language):
    four, eight = (tokens(transcript_of(f"{count}-model-calls", language)) for count in ("four", "eight"))
    assert sum(map(sum, eight)) > 2.5 * sum(map(sum, four))
    inputs = [read for read, _ in eight]
    assert inputs == sorted(set(inputs))


@both_languages
def test_the_last_call_overshoots_the_token_limit(language):
    run = transcript_of("out-of-tokens", language)
    costs = [sum(usage) for usage in tokens(run)]
    assert sum(costs[:-1]) < 3000 < sum(costs)
    assert {each.outcome for each in run.calls} == {"ok"}


def test_a_stop_is_not_passed_off_as_an_answer():
    with ModelServer(repeat_a_call) as server:
        graph = ManualLoop(model_on(server), [calculate_due_date], "", Budget(model_calls=2)).compile()
        assert from_example("limits", "ask")(graph, "When?").startswith("Stopped without an answer")


def test_the_limits_that_the_libraries_come_with():
    question = {"messages": [HumanMessage("When?")]}
    with ModelServer(repeat_a_call) as server:
        model, tools = model_on(server), [calculate_due_date]
        with pytest.raises(GraphRecursionError):
            ManualLoop(model, tools, "", Budget()).compile().invoke(question, {"recursion_limit": 4})
        assert len(server.requests) == 2
        assert 9_000 < create_agent(model, tools).config["recursion_limit"] < 11_000

        quiet = create_agent(model, tools, middleware=[ModelCallLimitMiddleware(run_limit=1)])
        last = quiet.invoke(question)["messages"][-1]
        assert (last.type, bool(last.text), len(server.requests)) == ("ai", True, 3)

        loud = ModelCallLimitMiddleware(run_limit=1, exit_behavior="error")
        with pytest.raises(ModelCallLimitExceededError):
            create_agent(model, tools, middleware=[loud]).invoke(question)


# approval


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(
    ("decision", "outcome", "nights"),
    [
        ("approve", "ok", ["2026-03-14"]),
        ({"town": "Namhae", "night": "2026-03-15"}, "ok", ["2026-03-15"]),
        ("reject", "rejected", []),
    ],
)
def test_each_decision_does_what_it_says_and_the_model_is_told(loop, decision, outcome, nights):
    run, transcript = played("book-a-room", decisions=[decision], loop=loop)
    assert [str(row.night) for row in run.spec.configurable["tool_context"].ledger] == nights
    assert transcript.calls[0].outcome == outcome
    assert transcript.calls[0].result_text in transcript.answer


def test_a_rejected_slow_booking_is_not_listed():
    assert transcript_of("late-confirmation", decisions=["reject"]).answer.endswith("Bookings: none.")


def test_a_retry_has_a_new_call_id():
    first, second = transcript_of("duplicate-write", decisions=["approve", "approve"]).calls
    assert first.arguments == second.arguments
    assert first.id != second.id
    assert "BK-002" in second.result_text


@pytest.mark.parametrize(
    ("change", "outcome", "rooms"),
    [({"booking_key": "TRIP-43"}, "ok", 2), ({"night": "2026-03-15"}, "denied", 1)],
)
def test_editing_the_keyed_retry(change, outcome, rooms):
    edit = {"town": "Namhae", "night": "2026-03-14", "booking_key": "TRIP-42", **change}
    seen = facts(*played("keyed-retry", decisions=["approve", edit]))
    assert (seen["outcomes"], seen["bookings"]) == (["ok", outcome], rooms)


@pytest.mark.parametrize(("typed", "rooms"), [("y", 1), ("", 0)])
def test_the_terminal_books_only_on_a_yes(typed, rooms, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: typed)
    settings = {"thread_id": "1", **tool_context("en")}
    with ModelServer() as server:
        graph = ApprovalLoop(model_on(server), [book_room], "", Budget()).compile(InMemorySaver())
        from_example("approval", "ask")(graph, "Book a room.", {"configurable": settings})
    assert len(settings["tool_context"].ledger) == rooms


# memory

WHOLE_HISTORY = ["system", "user", "assistant", "tool", "assistant", "user"]


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("chat-forgets", ["system", "user"]),
        ("chat-remembers", WHOLE_HISTORY),
        ("last-three-messages", ["system", "tool", "assistant", "user"]),
    ],
)
def test_what_request_three_holds(name, roles):
    assert [message["role"] for message in sent(transcript_of(name), 3)] == roles


@pytest.mark.parametrize(
    ("chat", "roles"), [("chat_and_forget", ["system", "user"]), ("chat_and_remember", WHOLE_HISTORY)]
)
def test_the_listed_chats_send_the_same(chat, roles):
    with ModelServer() as server:
        loop = ManualLoop(model_on(server), [lookup_order_status], "Help.", Budget())
        from_example("memory", chat)(loop, ["Where is it?", "And now?"])
    assert [message["role"] for message in server.requests[2].body["messages"]] == roles
    assert b"chat-1" not in server.requests[2].raw


def test_trimming_leaves_the_checkpoint_whole():
    run, transcript = played("last-two-questions")
    assert run.session.messages()[0].text == transcript.questions[0]


# debugging


@both_languages
@pytest.mark.parametrize(
    ("name", "stage", "place"),
    [
        ("complaint-one", "answer", "ending"),
        ("complaint-two", "selection", "reply"),
        ("complaint-three", None, None),
        ("forced-lookup", "selection", "reply"),
    ],
)
def test_the_first_thing_that_diagnose_points_at(name, stage, place, language):
    run = transcript_of(name, language)
    assert next((finding.stage for finding in findings(run)), None) == stage
    assert next((each.place for each in checkpoints(run, language) if each.status == "look"), None) == place


@both_languages
def test_the_third_complaint_is_wrong_with_no_model(language):
    result = transcript_of("complaint-three", language).calls[0].result_text
    assert press_call("debugging", "example.find_order", language) == result


@pytest.mark.parametrize(("key", "cause"), [("", "no_key"), ("mistyped", "wrong_key")])
def test_one_status_has_two_causes(key, cause):
    with ModelServer(key="right") as server:
        source = live_source(Endpoint(server.url, "stand-in", key))
        ended = transcript_of("key-missing", source=source).ended
    assert (ended.cause, ended.detail[:8]) == (cause, "HTTP 401")


def test_the_env_file_is_the_current_folders_and_the_shell_wins(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("TOOLCALL_LAB_API_KEY=from-file\n")
    monkeypatch.chdir(tmp_path)
    assert load_settings().get("TOOLCALL_LAB_API_KEY") == "from-file"
    monkeypatch.setenv("TOOLCALL_LAB_API_KEY", "from-shell")
    assert load_settings().get("TOOLCALL_LAB_API_KEY") == "from-shell"


def test_masking_hides_an_address_for_mail_and_not_a_name():
    text = "Mina Park, 12 Harbour Road, mina@shop.example"
    assert mask(text, SECRET_RULES + PERSONAL_RULES) == "Mina Park, 12 Harbour Road, [EMAIL]"


@pytest.mark.slow
def test_plain_langchain_sends_unmasked_traces_on_one_switch():
    program = (
        "from langchain_core.runnables import RunnableLambda\n"
        "from langchain_core.tracers.langchain import wait_for_all_tracers\n"
        "RunnableLambda(str.upper).invoke('mina@shop.example')\n"
        "wait_for_all_tracers()"
    )
    with LangSmithServer() as server:
        settings = {"LANGSMITH_TRACING": "true", "LANGSMITH_ENDPOINT": server.url, "LANGSMITH_API_KEY": "x"}
        subprocess.run([sys.executable, "-c", program], env=os.environ | settings, check=True, timeout=120)
    assert "mina@shop.example" in server.text


# The glossary


@both_languages
def test_each_term_is_listed_once_and_names_a_lesson(language):
    entries = load_glossary(language)
    assert len({entry.term for entry in entries}) == len(entries)
    assert {entry.lesson for entry in entries} == set(load_lessons(language))
