"""What a saved evaluation keeps: a person's verdicts, and which server its runs came from."""

import csv
import io
import json
import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.model_server import MODEL, ModelServer, error, reply_to
from toolcall_lab.cli.main import main
from toolcall_lab.evaluation import folder, report
from toolcall_lab.evaluation.archive import NOTES_FILE, Archive, read_archive
from toolcall_lab.evaluation.cases import QuestionFile
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.scoreboard import Scoreboard
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import live_source
from toolcall_lab.trace.transcript import Transcript

# Each question is its own answer.
QUESTIONS = """question,tools,answer_contains
It is Paris.,,Paris
It is not Paris.,,Paris
I can't deny that it is Paris.,,Paris
파리인지 모르겠습니다.,,파리
"""


def echo(body):
    return reply_to(body, body["messages"][1]["content"])


@pytest.fixture
def evaluate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("questions.csv").write_text(QUESTIONS, encoding="utf-8")

    def run(*words, server=None, as_json=True):
        model = ["--base-url", server.url, "--model", MODEL] if server else []
        main(["eval", "questions.csv", *model, *words, *(["--json"] if as_json else [])])
        printed = capsys.readouterr().out
        return json.loads(printed) if as_json else " ".join(printed.split())

    return run


@pytest.fixture
def saved(evaluate):
    with ModelServer(echo) as server:
        evaluate("--save", "runs.zip", server=server)
    return Path("runs.zip").read_bytes()


def reopened():
    return Scoreboard.reopen(Archive.load(Path("runs.zip")))


def test_a_look_is_counted_apart_in_every_output(evaluate, saved):
    result = evaluate("--replay", "runs.zip", "--csv", "out.csv")
    assert result["variants"]["vague"]["scores"]["overall"] == {"passed": 1, "judged": 2, "needs_look": 2}
    told = [(run["passed"], run["needs_look"], bool(run["why_missed"])) for run in result["runs"]]
    assert told == [(True, False, False), (False, False, True), (None, True, False), (None, True, False)] * 2
    rows = csv.DictReader(io.StringIO(Path("out.csv").read_text(encoding="utf-8-sig")))
    assert [row["overall"] for row in rows] == ["pass", "miss", "needs a look", "needs a look"] * 2
    for language, words in (("en", "Needs a look"), ("ko", "확인 필요")):
        table = evaluate("--replay", "runs.zip", "--misses", "--lang", language, as_json=False)
        assert (table.count("1/2 +2?"), table.count(words), "answer_contains" in table) == (4, 4, False)


PRESSES = st.tuples(st.integers(0, 1), st.sampled_from([2, 3, 6, 7]), st.sampled_from([True, False, None]))


@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(PRESSES, max_size=8))
def test_the_file_holds_the_last_verdict_on_each_answer_whoever_gave_it(saved, presses):
    Path("runs.zip").write_bytes(saved)
    boards, record = [reopened(), reopened()], [True, False, None, None] * 2
    for who, place, verdict in presses:
        boards[who].archive.settle(boards[who].attempts[place].key, verdict)
        record[place] = verdict
    assert [each.marks.overall for each in reopened().attempts] == record
    counts = Counter(record[:4])
    assert report.summary(reopened())["precise"]["scores"]["answer"] == {
        "passed": counts[True],
        "judged": counts[True] + counts[False],
        "needs_look": counts[None],
    }


def test_a_verdict_is_replayed_but_not_under_other_phrases(evaluate, saved):
    board = reopened()
    board.archive.settle(board.attempts[2].key, True)
    run = evaluate("--replay", "runs.zip")["runs"][2]
    assert (run["passed"], run["settled"]) == (True, True)
    Path("questions.csv").write_text(QUESTIONS.replace(",,Paris", ",,is Paris"), encoding="utf-8")
    assert evaluate("--replay", "runs.zip")["runs"][2]["needs_look"]


def test_an_archive_replays_without_its_csv(evaluate, saved, capsys):
    assert main(["eval", "--replay", "runs.zip", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == evaluate("--replay", "runs.zip")
    assert main(["eval", "--replay", "runs.zip", "--json", "--only", "ko"]) == 0
    assert len(json.loads(capsys.readouterr().out)["runs"]) == 2

    archive = Archive.load(Path("runs.zip"))
    archive.notes = replace(archive.notes, own_tools=True)
    archive.save()
    assert main(["eval", "--replay", "runs.zip"]) == 2
    assert "own tools" in capsys.readouterr().err


def test_a_servers_label_tells_routes_apart_and_holds_no_secret():
    def label(url):
        source, questions = live_source(Endpoint(url, MODEL, "sk-0123456789abcdef")), QuestionFile.shipped()
        return Evaluation(questions.cases(), pair("loop", source)).archive.notes.address

    assert label("http://me:hush@127.0.0.1:1/v1?key=hush#hush") == "127.0.0.1:1"
    assert label("http://sk-0123456789abcdef.localhost:1/v1") == "[key].localhost:1"
    routes = {label(f"http://127.0.0.1:1/hush-{route}/v1") for route in "ab"}
    assert len(routes) == 2 and "hush" not in str(routes)


def test_an_archive_without_notes_replays_whole(evaluate, saved, capsys):
    with zipfile.ZipFile("runs.zip") as new, zipfile.ZipFile("old.zip", "w") as old:
        for name in set(new.namelist()) - {NOTES_FILE}:
            old.writestr(name, new.read(name))
    assert evaluate("--replay", "old.zip") == evaluate("--replay", "runs.zip")
    assert main(["eval", "--replay", "old.zip"]) == 2
    assert "does not hold its questions" in capsys.readouterr().err


@pytest.mark.parametrize("release", ["78fc713", "35e5519"])
def test_an_evaluation_that_a_release_saved_scores_as_it_did(evaluate, release):
    """That release wrote the file, and passed one precise run and both vague ones."""
    Path("questions.csv").write_text(
        "question,tools,answer_contains\n"
        "Where is order ORD-1002?,lookup_order_status,transit\n"
        "A customer is asking whether ORD-1001 has arrived. Has it?,lookup_order_status,delivered\n"
    )
    result = evaluate("--replay", str(Path(__file__).with_name(f"saved-at-{release}.zip")))
    assert [each["scores"]["overall"]["passed"] for each in result["variants"].values()] == [1, 2]
    assert (result["error"], len(result["runs"])) == (None, 4)


def limited(name, replies):
    """Signs its answers, and refuses once it has given so many."""
    left = iter(range(replies))
    return lambda body: error(401, "No") if next(left, None) is None else reply_to(body, name)


STEPS = st.tuples(st.sampled_from("AB"), st.integers(1, 8), st.booleans())


@settings(derandomize=True, max_examples=10, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(STEPS, min_size=2, max_size=4))
def test_an_evaluation_resumes_its_own_servers_runs_and_no_others(evaluate, steps):
    for path in folder.saved_paths():
        path.unlink()
    done = Counter()
    with ModelServer() as first, ModelServer() as second:
        for name, replies, fresh in steps:
            server = first if name == "A" else second
            server.handler = limited(name, replies)
            result = evaluate("--parallel", "1", *(["--fresh"] if fresh else []), server=server)
            done[name] = min(8, replies + (0 if fresh else done[name] % 8))
            assert [run["answer"] for run in result["runs"]] == [name] * done[name]


def test_another_servers_runs_in_a_named_file_are_set_aside(evaluate):
    with ModelServer(limited("A", 3)) as first, ModelServer(limited("B", 8)) as second:
        evaluate("--save", "runs.zip", "--parallel", "1", server=first)
        result = evaluate("--save", "runs.zip", server=second)
    assert [run["answer"] for run in result["runs"]] == ["B"] * 8
    assert len(read_archive(Path("runs-earlier-1.zip")).runs) == 3


SAVES = st.tuples(st.sampled_from(["live", "fresh", "korean", "replay"]), st.integers(1, 8))


@settings(derandomize=True, max_examples=8, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(SAVES, min_size=2, max_size=3))
def test_saving_to_one_name_never_loses_a_reply_that_the_server_gave(evaluate, saved, steps):
    for path in Path().glob("runs*.zip"):
        path.unlink()
    Path("other.zip").write_bytes(saved)
    given_out = set()

    def signed(body):
        if next(left, None) is None:
            return error(401, "No")
        given_out.add(answer := f"Reply {len(given_out)}")
        return reply_to(body, answer)

    words = {
        "live": [],
        "fresh": ["--fresh"],
        "korean": ["--only", "ko"],
        "replay": ["--replay", "other.zip"],
    }
    with ModelServer(signed) as server:
        for kind, replies in steps:
            left = iter(range(replies))
            evaluate("--save", "runs.zip", "--parallel", "1", *words[kind], server=server)
    kept = [run for path in Path().glob("runs*.zip") for run in read_archive(path).runs]
    assert given_out <= {Transcript(run).answer for run in kept}


def test_resuming_a_named_file_sets_nothing_aside(evaluate):
    with ModelServer() as server:
        for replies in (3, 5):
            server.handler = limited("A", replies)
            evaluate("--save", "runs.zip", "--parallel", "1", server=server)
    assert [len(read_archive(path).runs) for path in Path().glob("*.zip")] == [8]


def test_a_rejected_call_is_blamed_on_allow_also_when_it_is_opened_again(evaluate):
    def ships(body):
        is_over = body["messages"][-1]["role"] == "tool"
        return reply_to(body, "Sorry.") if is_over else reply_to(body, calls=[("ship", {"box": 1})])

    Path("mine.py").write_text('def ship(box: int) -> str:\n    """Ship a box."""\n    return "shipped"\n')
    Path("questions.csv").write_text('question,tools,arguments,answer_contains\nGo,ship,{"box": 1},shipped')
    with ModelServer(ships) as server:
        note = evaluate("--tools-file", "mine.py", "--save", "runs.zip", server=server)["note"]
    assert "--allow ship" in note and "answer_contains" not in note
    assert report.footnote(reopened(), "en") == note
