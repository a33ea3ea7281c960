"""Joining the class, and what a member's pages need to know about it."""

import unicodedata
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, or_, select, update

from toolcall_lab.classroom.codes import MAX_TYPED, same_code
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.guesses import guess
from toolcall_lab.classroom.identity import acting_learner, digest, touch_learner
from toolcall_lab.classroom.records import Invitation, Seat
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import browsers, classes, held_answers, learners

MAX_LEARNERS = 300
MAX_NICKNAME = 30

_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Unicode files the Hangul fillers and the empty Braille cell as letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"

# `learner_id` is null for an instructor who has not joined.
ALL_SEATS = (
    select(
        *(column for column in classes.c if column.name != "syllabus"),  # It is long, and the same for all.
        browsers.c.token_hash,
        browsers.c.instructor_of,
        learners.c.id.label("learner_id"),
        learners.c.nickname,
        learners.c.invitation_seen,
        learners.c.tokens_spent.label("learner_spent"),
    )
    .select_from(browsers)
    .outerjoin(learners, (learners.c.id == acting_learner) & learners.c.class_id.is_not(None))
    .join(classes, or_(classes.c.id == learners.c.class_id, classes.c.id == browsers.c.instructor_of))
)
_FIND_SEAT = ALL_SEATS.where(browsers.c.token_hash == bindparam("hash"))
_HELD = select(held_answers)


def join_class(store: Store, token: str, code: str, nickname: str, *, address: str | None) -> str:
    """Join with the short code or the link's, and return the tidied nickname. Joining again renames."""
    nickname = _tidy_nickname(nickname)
    key = unicodedata.normalize("NFKC", nickname).casefold()
    with store.read() as db:
        room = require_class(db)
    if not same_code(code, room.link_code):
        guess(store, "wrong_class_code", token, address, lambda _: same_code(code, room.code) or None)
    with store.write() as db:
        if require_class(db).id != room.id:
            raise Refused("wrong_class_code")
        learner = touch_learner(db, token, store.now(), joining=True)
        others = select(func.count()).where(learners.c.class_id == room.id, learners.c.id != learner)
        if db.scalar(others.where(learners.c.nickname_key == key)):
            raise Refused("nickname_taken")
        if db.execute(others).scalar_one() >= MAX_LEARNERS:
            raise Refused("class_full", limit=MAX_LEARNERS)
        db.execute(
            update(learners)
            .filter_by(id=learner)
            .values(class_id=room.id, nickname=nickname, nickname_key=key)
        )
    return nickname


def load_seat(store: Store, token: str) -> Seat | None:
    """This browser's place in the class, or None if it has none."""
    with store.read() as db:
        seat = _find_seat(db, token)
        return seat_of(seat, poll_stages(db)) if seat else None


def seat_of(row: Row[*tuple[Any, ...]], polls: dict[str, str]) -> Seat:
    stands = row.invitation and (row.instructor_of is not None or row.invitation_seen < row.invitations_sent)
    return Seat(
        nickname=row.nickname,
        is_instructor=row.instructor_of is not None,
        invitation=Invitation(row.invitations_sent, **row.invitation) if stands else None,
        polls=polls,
    )


def dismiss_invitation(store: Store, token: str, number: int) -> None:
    with store.write() as db:
        mine = update(learners).filter_by(id=require_seat(db, token).learner_id)
        db.execute(mine.where(learners.c.invitation_seen < number).values(invitation_seen=number))


def poll_stages(db: Connection) -> dict[str, str]:
    return {f"{row.lesson}/{row.question}": row.stage for row in db.execute(_HELD)}


def class_exists(store: Store) -> bool:
    with store.read() as db:
        return db.scalar(select(classes.c.id)) is not None


def require_class(db: Connection) -> Row[*tuple[Any, ...]]:
    if room := db.execute(select(classes)).one_or_none():
        return room
    raise Refused("no_class")


def require_seat(db: Connection, token: str) -> Row[*tuple[Any, ...]]:
    if seat := _find_seat(db, token):
        return seat
    raise Refused("not_joined")


def require_instructor(db: Connection, token: str) -> Row[*tuple[Any, ...]]:
    if (seat := _find_seat(db, token)) and seat.instructor_of is not None:
        return seat
    raise Refused("not_instructor")


def _find_seat(db: Connection, token: str) -> Row[*tuple[Any, ...]] | None:
    return db.execute(_FIND_SEAT, {"hash": digest(token)}).one_or_none()


def _tidy_nickname(typed: str) -> str:
    if len(typed) <= MAX_TYPED:
        nickname = " ".join(unicodedata.normalize("NFC", typed).split())
        hidden = any(c in _BLANKS or unicodedata.category(c) in _HIDDEN_CATEGORIES for c in typed.strip())
        if not hidden and 1 <= len(nickname) <= MAX_NICKNAME:
            return nickname
    raise Refused("bad_nickname", limit=MAX_NICKNAME)
