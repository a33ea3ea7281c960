import csv
from contextlib import contextmanager

import pytest
from alembic.command import upgrade
from alembic.config import Config
from sqlalchemy import insert, select

from tests.support.runs import eventually
from toolcall_lab.classroom import engines, progress
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.export import export_csv
from toolcall_lab.classroom.identity import digest, set_browser, touch_learner
from toolcall_lab.classroom.membership import load_seat
from toolcall_lab.classroom.outbox import Change, Outbox
from toolcall_lab.classroom.records import Demands, Invitation, Progress, Seat
from toolcall_lab.classroom.store import MIGRATIONS, Store, open_store
from toolcall_lab.classroom.tables import answers, classes, held_answers, learners, lesson_work, metadata
from toolcall_lab.classroom.transfer import make_transfer_code, use_transfer_code
from toolcall_lab.course.lessons import syllabus


def work_through(store, token):
    progress.note_visit(store, token, "loop")
    progress.save_answer(store, token, "loop", "who-runs", "b")
    progress.save_code(store, token, "loop", "print('안녕')\r\n")
    progress.record_attempt(store, token, "loop", passed=True)
    progress.record_attempt(store, token, "loop", passed=False)
    progress.reach_milestone(store, token, "intro")
    return Progress({"loop/who-runs": "b"}, {"loop": "print('안녕')\r\n"}, {"loop"}, set(), "loop", {"intro"})


def all_rows(store):
    with store.read() as db:
        return [row for table in metadata.sorted_tables for row in db.execute(select(table))]


def test_progress_is_kept_per_browser_and_reset_per_browser(store):
    expected = work_through(store, "ann")
    work_through(store, "bob")
    progress.reset_progress(store, "bob")
    assert progress.load_progress(store, "ann") == expected
    assert progress.load_progress(store, "bob") == Progress()


def test_an_unknown_browser_leaves_nothing_behind(store):
    assert progress.load_progress(store, "stranger") == Progress()
    progress.reset_progress(store, "stranger")
    assert all_rows(store) == []


def test_the_token_is_not_stored(store):
    work_through(store, "very-secret-token")
    assert "very-secret-token" not in str(all_rows(store))


def test_an_empty_token_is_nobody(store):
    with pytest.raises(ValueError, match="needs a token"):
        progress.reach_milestone(store, "", "intro")
    assert all_rows(store) == []


def test_tabs_that_answer_at_once_agree_on_the_first_answer(store, together):
    standing = together(8, lambda tab: progress.save_answer(store, "ann", "loop", "q", str(tab)))
    assert set(standing) == {progress.load_progress(store, "ann").answers["loop/q"]}


def test_processes_that_start_together_migrate_once_and_lose_no_write(url, in_processes, request):
    script = """
        from toolcall_lab.classroom.progress import record_attempt
        for _ in range(20):
            record_attempt(open_store(url), "ann", "loop", passed=False)
    """
    in_processes(3, url, script)
    with request.getfixturevalue("store").read() as db:
        assert db.scalars(select(lesson_work.c.failures)).all() == [60]


def test_an_emptied_draft_is_still_a_draft(store):
    progress.save_code(store, "ann", "loop", "x = 1")
    progress.save_code(store, "ann", "loop", "", replacing=["x = 1"])
    assert progress.load_progress(store, "ann").code == {"loop": ""}


def test_a_refused_draft_leaves_the_saved_one(store):
    longest = "가" * progress.MAX_CODE
    progress.save_code(store, "ann", "loop", longest)
    for code, message in [
        (longest + "x", "100,000"),
        ("a\0", "cannot be saved"),
        ("\ud800", "cannot be saved"),
    ]:
        with pytest.raises(Refused, match=message):
            progress.save_code(store, "ann", "loop", code)
    assert progress.load_progress(store, "ann").code == {"loop": longest}


def test_a_draft_gives_way_only_to_a_page_that_has_seen_it(store):
    progress.save_code(store, "ann", "loop", "old")
    progress.save_code(store, "ann", "loop", "new", replacing=["old"])
    progress.save_code(store, "ann", "loop", "old, edited in a stale page", replacing=["old"])
    assert progress.load_progress(store, "ann").code == {"loop": "new"}


def test_a_visit_to_another_page_keeps_the_lesson(store, advance):
    progress.note_visit(store, "ann", "loop")
    advance(60)
    progress.note_visit(store, "ann")
    seen = progress.load_progress(store, "ann")
    assert (seen.last_lesson, seen.last_seen) == ("loop", store.now())


def test_what_the_database_refuses_is_written_later_and_in_order(store, url, monkeypatch):
    def draft(code, *replacing):
        return Change("ann", lambda: progress.save_code(other, "ann", "loop", code, replacing), print)

    monkeypatch.setattr("toolcall_lab.classroom.outbox.RETRY_SECONDS", 0.01)
    outbox, other = Outbox(), Store(engines.parse_url(url))
    with store.write():
        monkeypatch.setattr(engines, "WAIT_SECONDS", 0.05)
        outbox.send(draft("one"))
        outbox.send(draft("two", "one"))
        assert (outbox.problem.reason, len(outbox.waiting("ann")), outbox.waiting("bob")) == ("busy", 2, [])
    eventually(lambda: not outbox.waiting("ann"))
    assert (outbox.problem, progress.load_progress(store, "ann").code) == (None, {"loop": "two"})
    other.engine.dispose()


@contextmanager
def old_database(url, revision):
    old = Store(engines.parse_url(url))
    with old.write() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", str(MIGRATIONS))
        upgrade(config, revision)
        yield db
    old.engine.dispose()


@pytest.mark.parametrize("revision", ["0001", "0004"])
def test_a_released_class_opens_whole(url, revision):
    with old_database(url, revision) as db:
        secrets = {"code": "C", "link_code": "L", "passcode_salt": b"s", "passcode_hash": b"h"}
        invitation = {"invitation": {"page": "loop", "query": {}}, "invitations_sent": 3}
        db.execute(insert(classes).values(**secrets, **invitation))
        db.execute(insert(held_answers).values(class_id=1, lesson="loop", question="q"))
        seat = {"class_id": 1, "nickname": "Ann", "nickname_key": "ann", "tokens_spent": 9}
        db.execute(insert(learners).values(last_seen=1.0, transfer_hash=digest("OLD"), **seat))
        db.execute(insert(answers).values(learner_id=1, lesson="loop", question="q", choice="a"))
        db.execute(insert(lesson_work).values(learner_id=1, lesson="loop", code="pass", passed=True))
        set_browser(db, "ann", own_learner_id=1)
        set_browser(db, "phone", adopted_learner_id=1)
        set_browser(db, "teacher", instructor_of=1)
    store = open_store(url)
    use_transfer_code(store, "tablet", "old", address=None)
    for token in ("ann", "phone", "tablet"):
        assert load_seat(store, token) == Seat("Ann", False, Invitation(3, "loop", {}), {"loop/q": "voting"})
        assert progress.load_progress(store, token) == Progress({"loop/q": "a"}, {"loop": "pass"}, {"loop"})
    # Nothing says what a lesson asked that was gone before the upgrade.
    [row] = csv.DictReader(export_csv(store, "teacher", {}).decode("utf-8-sig").splitlines())
    columns = ["tokens_spent", "loop completed", "loop exercise", "loop/q"]
    assert [row[name] for name in columns] == ["9", "unknown", "passed", "a"]
    make_transfer_code(store, "ann")
    assert [bool(load_seat(store, token)) for token in ("ann", "phone", "tablet")] == [True, False, False]
    store.engine.dispose()


def test_a_database_of_the_first_release_opens_whole(url):
    with old_database(url, "0001") as db:
        key = {"learner_id": touch_learner(db, "ann", 1.0), "lesson": "loop"}
        db.execute(insert(answers).values(**key, question="q", choice="a"))
        db.execute(insert(lesson_work).values(**key, code="pass", passed=True, completed=True))
        bob = touch_learner(db, "bob", 1.0)
        for lesson, count in [("limits", 3), ("memory", 3), ("approval", 2)]:
            for question in list(syllabus()[lesson].questions)[:count]:
                db.execute(
                    insert(answers).values(learner_id=bob, lesson=lesson, question=question, choice="a")
                )
        db.execute(insert(lesson_work).values(learner_id=bob, lesson="memory", code="draft"))
    store = open_store(url)
    progress.save_answer(store, "bob", "approval", list(syllabus()["approval"].questions)[2], "a")
    assert progress.load_progress(store, "bob").completed(syllabus()) == {"limits", "memory"}
    progress.record_attempt(store, "bob", "approval", True)
    assert "approval" in progress.load_progress(store, "bob").completed(syllabus())
    progress.reach_milestone(store, "ann", "demo")
    kept = progress.load_progress(store, "ann")
    assert kept == Progress({"loop/q": "a"}, {"loop": "pass"}, {"loop"}, {"loop"}, None, {"demo"})
    assert kept.completed({"loop": Demands(["q", "added-since"])}) == {"loop"}
    store.engine.dispose()
