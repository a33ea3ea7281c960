"""From a browser's secret token to its learner. Only the token's hash is stored."""

import hashlib

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.tables import answers, browsers, learners, lesson_work, milestones

MAX_STORED = 5_000  # Learners outside the class.

acting_learner = func.coalesce(browsers.c.adopted_learner_id, browsers.c.own_learner_id)
_FIND_LEARNER = select(acting_learner).where(browsers.c.token_hash == bindparam("hash"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def find_learner(db: Connection, token: str) -> int | None:
    learner: int | None = db.scalar(_FIND_LEARNER, {"hash": digest(token)})
    return learner


def touch_learner(db: Connection, token: str, now: float, *, joining: bool = False) -> int:
    """Note that this browser's learner was seen now, creating the learner on a first visit."""
    learner = find_learner(db, token)
    if learner is not None:
        db.execute(update(learners).where(learners.c.id == learner).values(last_seen=now))
        return learner
    if not joining:
        _make_room(db)
    created: int = db.execute(insert(learners).values(last_seen=now).returning(learners.c.id)).scalar_one()
    set_browser(db, token, own_learner_id=created)
    return created


def set_browser(db: Connection, token: str, **values: int | None) -> None:
    if not token:
        raise ValueError("A browser needs a token: everyone without one would share a learner.")
    if not db.execute(update(browsers).where(browsers.c.token_hash == digest(token)).values(values)).rowcount:
        db.execute(insert(browsers).values(token_hash=digest(token), **values))


def _make_room(db: Connection) -> None:
    """Passers-by give way, those who never ran anything first. Nobody's work does."""
    outside = learners.c.class_id.is_(None)
    if db.execute(select(func.count()).where(outside)).scalar_one() < MAX_STORED:
        return
    has_answers, has_work, has_run = (
        exists().where(table.c.learner_id == learners.c.id) for table in (answers, lesson_work, milestones)
    )
    idle = select(learners.c.id).where(outside, learners.c.transfer_hash.is_(None), ~has_answers, ~has_work)
    gone = db.scalars(idle.order_by(has_run, learners.c.last_seen).limit(MAX_STORED // 20)).all()
    if not gone:
        raise Refused("course_full", limit=MAX_STORED)
    is_bare = browsers.c.adopted_learner_id.is_(None) & browsers.c.instructor_of.is_(None)
    db.execute(delete(browsers).where(browsers.c.own_learner_id.in_(gone), is_bare))
    db.execute(delete(learners).where(learners.c.id.in_(gone)))
