"""What an instructor sees and does. Past `sign_in`, each function refuses any other browser's token."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, delete, func, insert, select, update

from toolcall_lab.classroom.checks import check_names, check_text
from toolcall_lab.classroom.codes import hash_passcode
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.guesses import guess
from toolcall_lab.classroom.identity import set_browser
from toolcall_lab.classroom.membership import require_class, require_instructor
from toolcall_lab.classroom.progress import Rows, progress_from
from toolcall_lab.classroom.records import ClassCodes, Member, Syllabus
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import (
    answers,
    browsers,
    classes,
    held_answers,
    learners,
    lesson_work,
    wrong_guesses,
)

STUCK_AFTER_FAILURES = 3
MAX_QUERY_VALUES = 12
MAX_QUERY_TEXT = 500


def sign_in(store: Store, token: str, passcode: str, *, address: str | None) -> None:
    def admit(db: Connection) -> bool | None:
        room = require_class(db)
        if not secrets.compare_digest(hash_passcode(passcode, room.passcode_salt), room.passcode_hash):
            return None
        set_browser(db, token, instructor_of=room.id)
        return True

    guess(store, "wrong_passcode", token, address, admit)


def sign_out(store: Store, token: str) -> None:
    with store.write() as db:
        require_instructor(db, token)
        set_browser(db, token, instructor_of=None)


def class_codes(store: Store, token: str) -> ClassCodes:
    with store.read() as db:
        room = require_instructor(db, token)
        return ClassCodes(room.code, room.link_code)


def roster(store: Store, token: str, syllabus: Syllabus) -> list[Member]:
    """Every member, by nickname."""
    chosen, work = defaultdict(list), defaultdict(list)
    with store.read() as db:
        require_instructor(db, token)
        members = db.execute(select(learners).where(learners.c.class_id.is_not(None))).all()
        without_drafts = lesson_work.c["learner_id", "lesson", "failures", "passed", "completed"]
        for row in db.execute(of_members(lesson_work).with_only_columns(*without_drafts)):
            work[row.learner_id].append(row)
        for row in db.execute(of_members(answers)):
            chosen[row.learner_id].append(row)
    members = sorted(members, key=lambda row: row.nickname_key)
    return [_member(row, chosen[row.id], work[row.id], syllabus) for row in members]


def count_members(store: Store, token: str) -> int:
    with store.read() as db:
        require_instructor(db, token)
        return db.execute(select(func.count(learners.c.class_id))).scalar_one()


def count_answers(store: Store, token: str, lesson: str | None = None) -> int:
    """In one lesson, or in all."""
    counted = of_members(answers).with_only_columns(func.count(answers.c.choice))
    if lesson:
        check_names(lesson)
        counted = counted.where(answers.c.lesson == lesson)
    with store.read() as db:
        require_instructor(db, token)
        return db.execute(counted).scalar_one()


def prediction_split(
    store: Store, token: str, lesson: str, question: str, *, late: bool = False
) -> dict[str, int]:
    """How many members picked each choice before the reveal, or else after it. No count is 0."""
    check_names(lesson, question)
    with store.read() as db:
        require_instructor(db, token)
        asked = of_members(answers).where(
            answers.c.lesson == lesson, answers.c.question == question, answers.c.late == late
        )
        counts = asked.with_only_columns(answers.c.choice, func.count()).group_by(answers.c.choice)
        return dict(db.execute(counts).all())


def hold_answer(store: Store, token: str, lesson: str, question: str) -> None:
    """Hide this question's answer until `reveal_answer`, and its run until `release_run`."""
    _set_stage(store, token, lesson, question, "voting")


def release_run(store: Store, token: str, lesson: str, question: str) -> None:
    _set_stage(store, token, lesson, question, "running")


def reveal_answer(store: Store, token: str, lesson: str, question: str) -> None:
    _set_stage(store, token, lesson, question, "revealed")


def clear_poll(store: Store, token: str, lesson: str, question: str) -> None:
    """Back to each learner's own pace. The votes stay."""
    check_names(lesson, question)
    with store.write() as db:
        require_instructor(db, token)
        db.execute(delete(held_answers).filter_by(lesson=lesson, question=question))


def clear_polls(store: Store, token: str) -> None:
    with store.write() as db:
        require_instructor(db, token)
        db.execute(delete(held_answers))


def _set_stage(store: Store, token: str, lesson: str, question: str, stage: str) -> None:
    check_names(lesson, question)
    with store.write() as db:
        key = {"class_id": require_instructor(db, token).id, "lesson": lesson, "question": question}
        db.execute(delete(held_answers).filter_by(**key))
        db.execute(insert(held_answers).values(**key, stage=stage))


def invite(store: Store, token: str, page: str, query: Mapping[str, str]) -> None:
    check_names(page, *query)
    if len(query) > MAX_QUERY_VALUES:
        raise Refused("too_long", limit=MAX_QUERY_VALUES)
    for value in query.values():
        check_text(value, MAX_QUERY_TEXT)
    with store.write() as db:
        number = require_instructor(db, token).invitations_sent + 1
        invitation = {"page": page, "query": dict(query)}
        db.execute(update(classes).values(invitation=invitation, invitations_sent=number))


def withdraw_invitation(store: Store, token: str) -> None:
    with store.write() as db:
        require_instructor(db, token)
        db.execute(update(classes).values(invitation=None))


def remove_member(store: Store, token: str, member_id: int) -> None:
    """Free a seat and its nickname. The learner keeps their work and may join again."""
    with store.write() as db:
        require_instructor(db, token)
        db.execute(
            update(learners).filter_by(id=member_id).values(class_id=None, nickname=None, nickname_key=None)
        )


def delete_class(store: Store, token: str) -> None:
    """Delete the class, and its members with all their work."""
    with store.write() as db:
        require_instructor(db, token)
        # A second browser keeps what it had before its transfer, as a learner of its own.
        members = select(learners.c.id).where(learners.c.class_id.is_not(None))
        second_browsers = select(browsers.c.own_learner_id).where(browsers.c.adopted_learner_id.in_(members))
        db.execute(delete(learners).where(learners.c.id.in_(db.scalars(second_browsers).all())))
        db.execute(delete(classes))
        db.execute(delete(browsers).filter_by(own_learner_id=None, adopted_learner_id=None))
        db.execute(delete(wrong_guesses))
        db.execute(update(learners).values(tokens_spent=0, invitation_seen=0))


def of_members(table: Table) -> Select[*tuple[Any, ...]]:
    return select(table).join(learners).where(learners.c.class_id.is_not(None))


def _member(learner: Row[*tuple[Any, ...]], chosen: Rows, work: Rows, syllabus: Syllabus) -> Member:
    progress = progress_from(chosen, work)
    return Member(
        id=learner.id,
        nickname=learner.nickname,
        lesson=learner.last_lesson,
        last_seen=learner.last_seen,
        answers=progress.answers,
        late=frozenset(f"{row.lesson}/{row.question}" for row in chosen if row.late),
        completed=progress.completed(syllabus),
        passed=frozenset(progress.passed),
        stuck={
            row.lesson: row.failures
            for row in work
            if not row.passed and row.failures >= STUCK_AFTER_FAILURES
        },
        tokens_spent=learner.tokens_spent,
    )
