"""From a browser's secret token to its learner. Only the token's hash is stored."""

import hashlib

from sqlalchemy import Connection, bindparam, func, insert, select, update

from toolcall_lab.classroom.tables import browsers, learners

acting_learner = func.coalesce(browsers.c.adopted_learner_id, browsers.c.own_learner_id)
_FIND_LEARNER = select(acting_learner).where(browsers.c.token_hash == bindparam("hash"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def find_learner(db: Connection, token: str) -> int | None:
    learner: int | None = db.scalar(_FIND_LEARNER, {"hash": digest(token)})
    return learner


def touch_learner(db: Connection, token: str, now: float) -> int:
    """Note that this browser's learner was seen now, creating the learner on a first visit."""
    learner = find_learner(db, token)
    if learner is not None:
        db.execute(update(learners).where(learners.c.id == learner).values(last_seen=now))
        return learner
    created: int = db.execute(insert(learners).values(last_seen=now).returning(learners.c.id)).scalar_one()
    set_browser(db, token, own_learner_id=created)
    return created


def set_browser(db: Connection, token: str, **values: int | None) -> None:
    if not token:
        raise ValueError("A browser needs a token: everyone without one would share a learner.")
    if not db.execute(update(browsers).where(browsers.c.token_hash == digest(token)).values(values)).rowcount:
        db.execute(insert(browsers).values(token_hash=digest(token), **values))
