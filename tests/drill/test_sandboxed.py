"""The drill of the lesson page. `test_project.py` holds its verdicts to those of real Python."""

from pathlib import Path

import pytest

from toolcall_lab.course.project import whole_loop
from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.drill.sandboxed import drill_loop
from toolcall_lab.paths import LESSONS
from toolcall_lab.text import read_yaml
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from tools.pocket import ORDERS

SLUG = "your-own-agent"
LOOPS = read_yaml(Path(__file__).with_name("loops.yaml"))
FIRST, SOLUTION = whole_loop(SLUG), whole_loop(SLUG, "step_3.py")


def not_passed(drilled):
    assert drilled.report, drilled.problem
    return {row.fault for row in drilled.report.rows if row.verdict.mark != "passed"}


def test_the_solution_passes_each_fault_that_a_loop_can_meet():
    drilled = drill_loop(SOLUTION, "ko")
    assert drilled.passed
    assert FAULTS.keys() - {row.fault for row in drilled.report.rows} == {
        "rate-limited",
        "overloaded",
        "reasoning",
    }
    runs = {row.fault: Transcript(read_trace(write_trace(row.events))) for row in drilled.report.rows}
    counts = [
        runs[fault].tools_run for fault in ("one-call", "parallel-calls", "cut-off-call", "endless-loop")
    ]
    assert counts == [1, 2, 0, 8]
    assert runs["one-call"].sources == [("scripted", "script")]
    assert "배송 중" in runs["one-call"].calls[0].result.text and "대본" in runs["one-call"].answer


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_fails_the_faults_that_it_fails_on_real_python(name):
    drilled = drill_loop(FIRST + LOOPS[name]["code"], "en")
    assert not_passed(drilled) == {*LOOPS[name]["fails"], *LOOPS[name].get("in_the_page", [])}
    assert drilled.passed == (not LOOPS[name]["fails"])


ANSWER, RESULT = "return reply.text", 'return tools[call["name"]].invoke(call)'
LIMIT = 'raise SystemExit("No answer: too many model calls.")'
OUT = 'tools[call["name"]].invoke(call["args"])'


def sends(text):
    return RESULT, f'return ToolMessage({text}, tool_call_id=call["id"])'


def changed(old, new):
    assert SOLUTION.count(old) == 1
    return "import json\nclass Box:\n  def __init__(self, it): self.it = it\n" + SOLUTION.replace(old, new)


@pytest.mark.parametrize(
    ("change", "fault", "why"),
    [
        ((LIMIT, "pass"), "endless-loop", "stopped_silently"),
        ((LIMIT, "return messages[-1].text"), "endless-loop", "stopped_silently"),
        ((LIMIT, "raise Sistem('Enough.')"), "endless-loop", "slipped"),
        ((LIMIT, "raise ValueError('Calls: ' + 8)"), "endless-loop", "slipped"),
        ((ANSWER, "return print(reply.text)"), "one-call", "answer_lost"),
        ((ANSWER, "return messages[-2].text"), "one-call", "answer_lost"),
        (sends(f"{OUT} and 'Done.'"), "one-call", "result_lost"),
    ],
)
def test_a_loop_that_loses_a_result_an_answer_or_its_error_fails(change, fault, why):
    drilled = drill_loop(changed(*change), "en")
    assert not_passed(drilled) - {"long-history"} == {fault}  # That one reaches the limit too.
    assert [row.verdict.why for row in drilled.report.rows if row.fault == fault] == [why]
    assert all(row.verdict.reason("ko") for row in drilled.report.rows)


@pytest.mark.parametrize(
    "change",
    [
        (LIMIT, "return {'ok': False}"),
        (LIMIT, "raise TypeError('Enough.')"),
        (ANSWER, "return reply"),
        (ANSWER, "return json.dumps({'answer': reply.text[:9]})"),
        (ANSWER, "return Box(reply.text)"),
        sends(f"json.dumps([{OUT}[:5]])"),
        sends(f"{OUT}.split(': ')[1]"),
    ],
)
def test_a_right_loop_passes_in_any_style(change):
    assert not_passed(drill_loop(changed(*change), "ko")) == set()


def test_the_rows_speak_of_a_function_and_count_as_the_panel_does():
    drilled = drill_loop(FIRST, "en")
    rows = {row.fault: row for row in drilled.report.rows}
    assert drilled.printed["cut-off-answer"].startswith("ask returned: “Going by")
    assert "raised “KeyError" in rows["unknown-tool"].verdict.reason("en")
    endless = rows["endless-loop"]
    assert f" {len(Transcript(endless.events).model_calls)} model calls" in endless.verdict.reason("en")


def test_a_loop_that_never_runs_the_tool_comes_with_its_trace():
    drilled = drill_loop(changed(RESULT, 'return call["arguments"]'), "en")
    assert drilled.problem.reason == "tool_not_run"
    assert "The tool failed" in Transcript(drilled.events).calls[0].result.text


def test_the_whole_first_file_may_be_pasted_and_a_crash_names_its_line():
    code = (LESSONS / SLUG / "project/agent.py").read_text(encoding="utf-8")
    drilled = drill_loop(code, "en")
    assert len(not_passed(drilled)) == 13
    line = next(at for at, text in enumerate(code.splitlines(), 1) if "TOOLS[" in text)
    assert drilled.printed["unknown-tool"].startswith(f"Line {line}: The code raised KeyError")


BOUND = "model.bind_tools(list(TOOLS.values()))"


@pytest.mark.parametrize(
    ("body", "kind", "reason"),
    [
        ("return (", "error", "syntax"),
        ("return modle.invoke(question)", "error", "raised"),
        ("return 'It is on its way.'", "error", "no_bound_call"),
        ("return model.invoke(question).text", "error", "no_bound_call"),
        (f"return {BOUND}.invoke(question).text", "error", "tool_not_run"),
        (f"while True: {BOUND}.invoke(question)", "error", "never_answers"),
        (f"while True:\n  try: {BOUND}.invoke(question)\n  except: pass", "error", "never_answers"),
        ("while True: pass", "limit", "too_slow"),
        (f"while True: {BOUND}.invoke('a' * 10**6)", "limit", "too_talkative"),
        (f"return {BOUND}.stream(question)", "unsupported", "lacks_feature"),
        (f"return {BOUND}.invoke(question, timeout=1)", "unsupported", "lacks_feature"),
        ("return model.bind_tools([ask]).invoke(question)", "unsupported", "lacks_feature"),
        ("from langgraph.graph import StateGraph\nStateGraph(dict)", "unsupported", "lacks_import"),
    ],
)
def test_a_loop_that_cannot_be_drilled_is_told_why(body, kind, reason):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    drilled = drill_loop(f"{FIRST}\ndef ask(model, question):\n{lines}", "ko")
    assert (drilled.problem.kind, drilled.problem.reason, drilled.passed) == (kind, reason, False)
    assert drilled.problem.message("ko") and drilled.judged == (kind != "unsupported")


@pytest.mark.parametrize(
    "change",
    [
        ("str(problem)", "problem.json()"),
        ("raise SystemExit(", "vars(reply) and print("),  # The sandbox's own error would pass for a stop.
        ("return tools[", "return vars(tools) and tools["),  # The loop catches that one.
    ],
)
def test_what_the_sandbox_lacks_neither_passes_nor_fails_a_fault(change):
    drilled = drill_loop(SOLUTION.replace(*change), "en")
    assert (drilled.report, drilled.problem.kind) == (None, "unsupported")


def test_the_tools_and_errors_tell_what_the_real_ones_do_and_a_helper_may_be_called_main():
    code = SOLUTION.replace("def ask(", "def main(").replace("str(problem)", "problem.errors()[0]['type']")
    code += """
from openai import BadRequestError
def ask(model, question):
    try:
        return main(model, question)
    except BadRequestError as error:
        print(*cancel_order.args, cancel_order.description)
        raise SystemExit(f"{error.status_code} {error.code}")
"""
    drilled = drill_loop(code, "en")
    reasons = {row.fault: row.verdict.reason("en") for row in drilled.report.rows}
    assert drilled.passed and "string_type" in reasons["invalid-arguments"]
    assert "400 context_length_exceeded" in reasons["context-full"]
    assert drilled.printed["context-full"].startswith("order_id Cancel one order")


def test_a_loop_cannot_cancel_an_order_for_anyone_else():
    drilled = drill_loop(f"{SOLUTION}\nprint(cancel_order.invoke({{'order_id': 'ORD-1003'}}))", "en")
    assert "is cancelled" in drilled.printed["one-call"]
    assert ORDERS["ORD-1003"].startswith("being prepared")
