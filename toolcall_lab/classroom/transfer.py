"""Taking a learner's progress to another browser."""

from sqlalchemy import Connection, insert, select, update

from toolcall_lab.classroom.codes import make_code, plain
from toolcall_lab.classroom.guesses import guess
from toolcall_lab.classroom.identity import digest, set_browser, touch_learner
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers, browsers, learners, lesson_work, milestones


def make_transfer_code(store: Store, token: str) -> str:
    """A new code, which replaces this learner's last. Only its hash is kept, so it cannot be shown again."""
    code = make_code(12, group=4)
    with store.write() as db:
        learner = touch_learner(db, token, store.now())
        db.execute(update(learners).filter_by(id=learner).values(transfer_hash=digest(plain(code))))
    return code


def use_transfer_code(store: Store, token: str, code: str, *, address: str | None) -> None:
    """Continue in this browser as the code's owner. `undo_transfer` returns to what the browser had.

    A member of the class who brings work from outside it gets a copy instead, and keeps seat and budget.
    """
    find_owner = select(learners.c.id).filter_by(transfer_hash=digest(plain(code)))
    owner: int = guess(store, "wrong_transfer_code", token, address, lambda db: db.scalar(find_owner))
    with store.write() as db:
        here = touch_learner(db, token, store.now())
        if here == owner:
            return
        if _is_member(db, here) and not _is_member(db, owner):
            _fill_gaps(db, source=owner, target=here)
            return
        # Work under another nickname, or from an earlier code, may be another person's.
        if not _is_member(db, here) and not _has_adopted(db, token):
            _fill_gaps(db, source=here, target=owner)
        set_browser(db, token, adopted_learner_id=owner)


def can_undo_transfer(store: Store, token: str) -> bool:
    with store.read() as db:
        return _has_adopted(db, token)


def undo_transfer(store: Store, token: str) -> None:
    with store.write() as db:
        db.execute(update(browsers).filter_by(token_hash=digest(token)).values(adopted_learner_id=None))


def _is_member(db: Connection, learner: int) -> bool:
    return db.scalar(select(learners.c.class_id).filter_by(id=learner)) is not None


def _has_adopted(db: Connection, token: str) -> bool:
    return db.scalar(select(browsers.c.adopted_learner_id).filter_by(token_hash=digest(token))) is not None


def _fill_gaps(db: Connection, source: int, target: int) -> None:
    """Give `target` whatever only `source` has. Where both have an answer or a draft, each keeps its own."""
    for row in db.execute(select(answers).filter_by(learner_id=source)).all():
        key = {"learner_id": target, "lesson": row.lesson, "question": row.question}
        if not db.execute(select(answers).filter_by(**key)).one_or_none():
            db.execute(insert(answers).values(**key, choice=row.choice))
    had = select(milestones.c.name).filter_by(learner_id=target)
    for name in db.scalars(select(milestones.c.name).filter_by(learner_id=source).except_(had)).all():
        db.execute(insert(milestones).values(learner_id=target, name=name))
    for work in db.execute(select(lesson_work).filter_by(learner_id=source)).all():
        key = {"learner_id": target, "lesson": work.lesson}
        if kept := db.execute(select(lesson_work).filter_by(**key)).one_or_none():
            merged = {
                name: getattr(kept, name) or getattr(work, name) for name in ("code", "passed", "completed")
            }
            db.execute(update(lesson_work).filter_by(**key).values(merged))
        else:
            db.execute(insert(lesson_work).values({**work._asdict(), **key}))
