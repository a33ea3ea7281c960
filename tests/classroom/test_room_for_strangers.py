"""Strangers cannot fill the disk, and nobody's work makes room for them."""

import random

import pytest
from sqlalchemy import func, select

from toolcall_lab.classroom import identity, progress
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.hosting import open_class
from toolcall_lab.classroom.membership import join_class
from toolcall_lab.classroom.tables import browsers, learners

ROOM = 40


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(identity, "MAX_STORED", ROOM)


def rows(store, table):
    with store.read() as db:
        return db.scalar(select(func.count()).select_from(table))


def test_a_crowd_takes_bounded_room_and_no_work_is_lost(store):
    dice, answered, drafted = random.Random(0), [], []
    for token in map(str, range(200)):
        progress.note_visit(store, token, "lesson")
        if (luck := dice.random()) < 0.07:
            answered += [token] * bool(progress.save_answer(store, token, "lesson", "question", "a"))
        elif luck < 0.14:
            progress.save_code(store, token, "lesson", token)
            drafted.append(token)
        elif luck < 0.5:
            progress.reach_milestone(store, token, "scenario")
        assert max(rows(store, learners), rows(store, browsers)) <= ROOM
    assert answered and all(progress.load_progress(store, token).answers for token in answered)
    assert drafted and all(progress.load_progress(store, token).code["lesson"] == token for token in drafted)


def test_a_full_course_refuses_a_newcomer_but_not_its_learners_or_its_class(store):
    for token in map(str, range(ROOM)):
        progress.save_answer(store, token, "lesson", "question", "a")
    with pytest.raises(Refused, match="no room"):
        progress.note_visit(store, "newcomer", "lesson")
    assert progress.save_answer(store, "0", "lesson", "another", "b") == "b"
    room = open_class(store)
    assert join_class(store, "newcomer", room.code, "Kim", address=None) == "Kim"


def test_drafts_are_bounded_together_and_a_refusal_keeps_the_old_one(store):
    progress.save_code(store, "one", "first", "가" * 100_000)
    progress.save_code(store, "one", "second", "old")
    with pytest.raises(Refused, match="400 KB"):
        progress.save_code(store, "one", "second", "가" * 40_000, ["old"])
    assert progress.load_progress(store, "one").code["second"] == "old"
