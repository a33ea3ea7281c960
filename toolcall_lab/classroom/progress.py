"""One learner's answers, drafts and place in the course."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, tuple_, update

from toolcall_lab.classroom.checks import check_names, check_text
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.identity import find_learner, touch_learner
from toolcall_lab.classroom.records import Progress
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers, held_answers, learners, lesson_work, milestones

MAX_CODE = 100_000
MAX_DRAFT_BYTES = 400_000  # Of one learner, in all lessons.

Rows = Sequence[Row[*tuple[Any, ...]]]

# Every rerun reads these, and building a query takes longer than running it.
_LEARNER = select(learners).filter_by(id=bindparam("learner"))
_WORK = [
    select(each).filter_by(learner_id=bindparam("learner")) for each in (answers, lesson_work, milestones)
]


def load_progress(store: Store, token: str) -> Progress:
    with store.read() as db:
        whose = {"learner": find_learner(db, token)}
        if (found := db.execute(_LEARNER, whose).one_or_none()) is None:
            return Progress()
        chosen, work, reached = (db.execute(query, whose).all() for query in _WORK)
        return replace(
            progress_from(chosen, work),
            code={row.lesson: row.code for row in work if row.code is not None},
            last_lesson=found.last_lesson,
            milestones={row.name for row in reached},
            last_seen=found.last_seen,
        )


def progress_from(chosen: Rows, work: Rows) -> Progress:
    """All that completion rests on, for the learner's own pages and for the roster alike."""
    return Progress(
        answers={f"{row.lesson}/{row.question}": row.choice for row in chosen},
        passed={row.lesson for row in work if row.passed},
        marked_complete={row.lesson for row in work if row.completed},
    )


def save_answer(store: Store, token: str, lesson: str, question: str, choice: str) -> str:
    """Save an answer, and return the one that stands: the first."""
    check_names(lesson, question, choice)
    with store.write() as db:
        key = {"learner_id": touch_learner(db, token, store.now()), "lesson": lesson, "question": question}
        first: str | None = db.scalar(select(answers.c.choice).filter_by(**key))
        if first is None:
            stage = db.scalar(select(held_answers.c.stage).filter_by(lesson=lesson, question=question))
            db.execute(insert(answers).values(**key, choice=choice, late=stage == "revealed"))
        return first or choice


def save_code(store: Store, token: str, lesson: str, code: str, replacing: Collection[str] = ()) -> None:
    """A stored draft gives way only if it is among `replacing`. Any other is newer than the page."""
    check_text(code, MAX_CODE)
    with store.write() as db:
        key = _work_row(db, store, token, lesson)
        mine = select(lesson_work.c.lesson, lesson_work.c.code).filter_by(learner_id=key["learner_id"])
        drafts = {row.lesson: row.code for row in db.execute(mine) if row.code is not None}
        if lesson not in drafts or drafts[lesson] in replacing:
            if _size({**drafts, lesson: code}) > max(MAX_DRAFT_BYTES, _size(drafts)):
                raise Refused("drafts_full", limit=MAX_DRAFT_BYTES // 1000)
            db.execute(update(lesson_work).filter_by(**key).values(code=code))


def record_attempt(store: Store, token: str, lesson: str, passed: bool) -> None:
    """An exercise that has passed stays passed."""
    change = {"passed": True} if passed else {"failures": lesson_work.c.failures + 1}
    with store.write() as db:
        db.execute(update(lesson_work).filter_by(**_work_row(db, store, token, lesson)).values(change))


def reach_milestone(store: Store, token: str, name: str) -> None:
    check_names(name)
    with store.write() as db:
        key = {"learner_id": touch_learner(db, token, store.now()), "name": name}
        if db.scalar(select(milestones.c.name).filter_by(**key)) is None:
            db.execute(insert(milestones).values(key))


def note_visit(store: Store, token: str, lesson: str | None = None) -> None:
    """Note that the learner is here now, and in which lesson if the page is one."""
    if lesson is not None:
        check_names(lesson)
    with store.write() as db:
        learner = touch_learner(db, token, store.now())
        if lesson:
            db.execute(update(learners).filter_by(id=learner).values(last_lesson=lesson))


def reset_progress(store: Store, token: str) -> None:
    """Forget the work. The seat, the tokens spent and a member's votes on held questions remain."""
    with store.write() as db:
        learner = find_learner(db, token)
        held = select(held_answers.c.lesson, held_answers.c.question).where(
            held_answers.c.stage != "revealed",
            held_answers.c.class_id == db.scalar(select(learners.c.class_id).filter_by(id=learner)),
        )
        is_free = tuple_(answers.c.lesson, answers.c.question).not_in(held)
        db.execute(delete(answers).filter_by(learner_id=learner).where(is_free))
        for table in (lesson_work, milestones):
            db.execute(delete(table).filter_by(learner_id=learner))
        db.execute(update(learners).filter_by(id=learner).values(last_lesson=None))


def _size(drafts: Mapping[str, str]) -> int:
    return sum(len(code.encode()) for code in drafts.values())


def _work_row(db: Connection, store: Store, token: str, lesson: str) -> dict[str, object]:
    """The key of this learner's row for the lesson, which is made if need be."""
    check_names(lesson)
    key = {"learner_id": touch_learner(db, token, store.now()), "lesson": lesson}
    if db.scalar(select(lesson_work.c.lesson).filter_by(**key)) is None:
        db.execute(insert(lesson_work).values(key))
    return key
