"""One learner's answers, drafts and finished lessons."""

from sqlalchemy import delete, insert, select, update

from toolcall_lab.classroom.checks import check_names, check_text
from toolcall_lab.classroom.identity import find_learner, touch_learner
from toolcall_lab.classroom.records import Progress
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers, learners, lesson_work

MAX_CODE = 100_000
SEEN_EVERY_SECONDS = 30


def load_progress(store: Store, token: str) -> Progress:
    with store.read() as db:
        learner = find_learner(db, token)
        if learner is None:
            return Progress()
        chosen = db.execute(select(answers).where(answers.c.learner_id == learner)).all()
        work = db.execute(select(lesson_work).where(lesson_work.c.learner_id == learner)).all()
        return Progress(
            answers={f"{row.lesson}/{row.question}": row.choice for row in chosen},
            code={row.lesson: row.code for row in work if row.code is not None},
            passed={row.lesson for row in work if row.passed},
            completed={row.lesson for row in work if row.completed},
            last_lesson=db.scalar(select(learners.c.last_lesson).where(learners.c.id == learner)),
        )


def save_answer(store: Store, token: str, lesson: str, question: str, choice: str) -> str:
    """Save a prediction, and return the one that stands: the first."""
    check_names(lesson, question, choice)
    with store.write() as db:
        key = {"learner_id": touch_learner(db, token, store.now()), "lesson": lesson, "question": question}
        first: str | None = db.scalar(select(answers.c.choice).filter_by(**key))
        if first is None:
            db.execute(insert(answers).values(**key, choice=choice))
        return first or choice


def save_code(store: Store, token: str, lesson: str, code: str) -> None:
    check_text(code, MAX_CODE)
    _update_work(store, token, lesson, code=code)


def record_attempt(store: Store, token: str, lesson: str, passed: bool) -> None:
    """An exercise that has passed stays passed."""
    if passed:
        _update_work(store, token, lesson, passed=True)
    else:
        _update_work(store, token, lesson, failures=lesson_work.c.failures + 1)


def complete_lesson(store: Store, token: str, lesson: str) -> None:
    _update_work(store, token, lesson, completed=True)


def visit_lesson(store: Store, token: str, lesson: str) -> None:
    """Note where the learner is. A repeat visit only reads, until the last note is stale."""
    check_names(lesson)
    with store.read() as db:
        noted = select(learners.c.id).filter_by(id=find_learner(db, token), last_lesson=lesson)
        if db.scalar(noted.where(learners.c.last_seen > store.now() - SEEN_EVERY_SECONDS)):
            return
    with store.write() as db:
        learner = touch_learner(db, token, store.now())
        db.execute(update(learners).filter_by(id=learner).values(last_lesson=lesson))


def reset_progress(store: Store, token: str) -> None:
    """Forget the work. The place in the class and the tokens spent remain."""
    with store.write() as db:
        learner = find_learner(db, token)
        db.execute(delete(answers).filter_by(learner_id=learner))
        db.execute(delete(lesson_work).filter_by(learner_id=learner))
        db.execute(update(learners).filter_by(id=learner).values(last_lesson=None))


def _update_work(store: Store, token: str, lesson: str, **values: object) -> None:
    check_names(lesson)
    with store.write() as db:
        key = {"learner_id": touch_learner(db, token, store.now()), "lesson": lesson}
        change = update(lesson_work).filter_by(**key).values(values)
        if not db.execute(change).rowcount:
            db.execute(insert(lesson_work).values(key))
            db.execute(change)
