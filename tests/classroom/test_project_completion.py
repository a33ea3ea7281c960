"""Only the drill completes the final project, but nobody loses a completion that they had."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

from toolcall_lab.classroom import progress
from toolcall_lab.classroom.export import export_csv
from toolcall_lab.classroom.instructor import roster
from toolcall_lab.classroom.store import open_store
from toolcall_lab.course.lessons import load_lessons, syllabus

SLUG = "your-own-agent"


def is_complete(store, token):
    return SLUG in progress.load_progress(store, token).completed(syllabus())


def test_right_answers_do_not_complete_it_and_a_pass_alone_does(store):
    for question in load_lessons("en")[SLUG].questions.values():
        [right] = [choice.id for choice in question.choices if choice.right]
        progress.save_answer(store, "ann", SLUG, question.id, right)
    progress.record_attempt(store, "ann", SLUG, passed=False)
    progress.record_attempt(store, "bob", SLUG, passed=True)
    assert (is_complete(store, "ann"), is_complete(store, "bob")) == (False, True)


def test_what_the_last_release_called_complete_stays_so(tmp_path):
    """That release wrote this class. Ann had answered all three questions, and Bob two."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(Path(__file__).with_name("class-at-35e5519.sql").read_text(encoding="utf-8"))
    store = open_store(f"sqlite:///{tmp_path}/old.db")
    progress.save_answer(store, "bob", SLUG, "which-tool", "read")
    progress.record_attempt(store, "ann", SLUG, passed=False)
    assert (is_complete(store, "ann"), is_complete(store, "bob")) == (True, False)
    members = roster(store, "teacher", syllabus())
    assert {each.nickname: each.completed for each in members} == {"Ann": {SLUG}, "Bob": set()}
    rows = csv.DictReader(export_csv(store, "teacher", syllabus()).decode("utf-8-sig").splitlines())
    assert {row["nickname"]: row[f"{SLUG} completed"] for row in rows} == {"Ann": "yes", "Bob": ""}
    store.engine.dispose()
