"""Taking a learner's progress to another browser."""

from sqlalchemy import Connection, delete, func, insert, select, update

from toolcall_lab.classroom.codes import make_code, plain
from toolcall_lab.classroom.guesses import guess
from toolcall_lab.classroom.identity import acting_learner, digest, set_browser, touch_learner
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import answers, browsers, learners, lesson_work, milestones, reservations


def make_transfer_code(store: Store, token: str) -> str:
    """A new code. Only its hash is kept, so it cannot be shown again.

    It replaces the last, and sends every other browser that came by a code back to its own work.
    The browser in which the work began is never cut off, so a stolen code cannot lock its owner out.
    """
    code = make_code(12, group=4)
    with store.write() as db:
        learner = touch_learner(db, token, store.now())
        db.execute(update(learners).filter_by(id=learner).values(transfer_hash=digest(plain(code))))
        others = update(browsers).filter_by(adopted_learner_id=learner)
        others = others.where(browsers.c.token_hash != digest(token))
        db.execute(others.values(adopted_learner_id=None, brought_seat=False))
    return code


def use_transfer_code(store: Store, token: str, code: str, *, address: str | None) -> None:
    """Continue in this browser as the code's owner. `undo_transfer` returns to what the browser had."""
    find_owner = select(learners.c.id).filter_by(transfer_hash=digest(plain(code)))

    def admit(db: Connection) -> int | None:
        owner: int | None = db.scalar(find_owner)
        if owner and owner != (here := touch_learner(db, token, store.now())):
            _continue_as(db, token, here, owner)
        return owner

    guess(store, "wrong_transfer_code", token, address, admit)


def can_undo_transfer(store: Store, token: str) -> bool:
    with store.read() as db:
        adopted = select(browsers.c.adopted_learner_id).filter_by(token_hash=digest(token))
        return db.scalar(adopted) is not None


def undo_transfer(store: Store, token: str) -> None:
    with store.write() as db:
        _go_back(db, token)


def _continue_as(db: Connection, token: str, here: int, owner: int) -> None:
    own = db.scalar(select(browsers.c.own_learner_id).filter_by(token_hash=digest(token)))
    if owner == own:
        _go_back(db, token)
    elif _is_member(db, here) and not _is_member(db, owner):
        # The class's votes stand, or a second browser would be a way to change one.
        voted = select(answers.c.lesson, answers.c.question).filter_by(learner_id=here)
        for vote in db.execute(voted).all():
            db.execute(delete(answers).filter_by(learner_id=owner, **vote._asdict()))
        _move_seat(db, source=here, target=owner)
        seated_here = update(browsers).filter_by(own_learner_id=here, adopted_learner_id=None)
        db.execute(seated_here.values(brought_seat=True))
        _merge(db, source=here, target=owner)
    elif here == own and not _is_member(db, here):
        _merge(db, source=here, target=owner)
    else:  # Work under another nickname, or from an earlier code, may be another person's.
        set_browser(db, token, adopted_learner_id=owner, brought_seat=False)


def _go_back(db: Connection, token: str) -> None:
    if browser := db.execute(select(browsers).filter_by(token_hash=digest(token))).one_or_none():
        if browser.brought_seat and _is_member(db, browser.adopted_learner_id):
            _move_seat(db, source=browser.adopted_learner_id, target=browser.own_learner_id)
        set_browser(db, token, adopted_learner_id=None, brought_seat=False)


def _is_member(db: Connection, learner: int) -> bool:
    return db.scalar(select(learners.c.class_id).filter_by(id=learner)) is not None


def _move_seat(db: Connection, source: int, target: int) -> None:
    """With what it has spent, so that no transfer refills a budget."""
    kept = learners.c["class_id", "nickname", "nickname_key", "last_lesson", "last_seen", "invitation_seen"]
    seat = db.execute(select(*kept, learners.c.tokens_spent).filter_by(id=source)).one()
    vacant = {"class_id": None, "nickname": None, "nickname_key": None, "tokens_spent": 0}
    db.execute(update(learners).filter_by(id=source).values(vacant))
    spent = learners.c.tokens_spent + seat.tokens_spent
    db.execute(update(learners).filter_by(id=target).values({**seat._asdict(), "tokens_spent": spent}))
    db.execute(update(reservations).filter_by(learner_id=source).values(learner_id=target))


def _merge(db: Connection, source: int, target: int) -> None:
    """Every browser of `source` goes along, since work in one that stayed behind would reach nobody."""
    _fill_gaps(db, source, target)
    adopted = func.nullif(target, browsers.c.own_learner_id)
    db.execute(update(browsers).where(acting_learner == source).values(adopted_learner_id=adopted))
    db.execute(update(learners).filter_by(id=source).values(transfer_hash=None))


def _fill_gaps(db: Connection, source: int, target: int) -> None:
    """Give `target` whatever only `source` has. Where both have an answer or a draft, each keeps its own."""
    for row in db.execute(select(answers).filter_by(learner_id=source)).all():
        key = {"learner_id": target, "lesson": row.lesson, "question": row.question}
        if not db.execute(select(answers).filter_by(**key)).one_or_none():
            db.execute(insert(answers).values({**row._asdict(), **key}))
    had = select(milestones.c.name).filter_by(learner_id=target)
    for name in db.scalars(select(milestones.c.name).filter_by(learner_id=source).except_(had)).all():
        db.execute(insert(milestones).values(learner_id=target, name=name))
    for work in db.execute(select(lesson_work).filter_by(learner_id=source)).all():
        key = {"learner_id": target, "lesson": work.lesson}
        if kept := db.execute(select(lesson_work).filter_by(**key)).one_or_none():
            merged = {
                name: getattr(kept, name) or getattr(work, name) for name in ("code", "passed", "completed")
            }
            merged["failures"] = max(kept.failures, work.failures)
            db.execute(update(lesson_work).filter_by(**key).values(merged))
        else:
            db.execute(insert(lesson_work).values({**work._asdict(), **key}))
