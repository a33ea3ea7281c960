"""What the host's command line does to the class. These check no token, so pages do not call them."""

import secrets

from sqlalchemy import insert, select, update

from toolcall_lab.classroom.codes import hash_passcode, make_code, plain
from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.records import MAX_BUDGET, OpenedClass
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import browsers, classes

MIN_PASSCODE = 10


def open_class(store: Store, chosen: str | None = None) -> OpenedClass:
    """Resume the class, or create it.

    `chosen` sets the instructor passcode, and a changed one signs every instructor out.
    Without it a new class gets a made-up passcode, which only this call ever sees.
    """
    if chosen and len(plain(chosen)) < MIN_PASSCODE:
        raise Refused("short_passcode", limit=MIN_PASSCODE)
    with store.write() as db:
        if room := db.execute(select(classes)).one_or_none():
            if chosen and (hashed := hash_passcode(chosen, room.passcode_salt)) != room.passcode_hash:
                db.execute(update(classes).values(passcode_hash=hashed))
                db.execute(update(browsers).values(instructor_of=None))
            return OpenedClass(room.code, room.link_code, resumed=True, new_passcode=None)
        code, link_code, salt = make_code(6, group=3), make_code(16, group=16), secrets.token_bytes(16)
        passcode = chosen or make_code(12, group=4)
        db.execute(
            insert(classes).values(
                code=code,
                link_code=link_code,
                passcode_salt=salt,
                passcode_hash=hash_passcode(passcode, salt),
            )
        )
        return OpenedClass(code, link_code, resumed=False, new_passcode=None if chosen else passcode)


def set_budgets(store: Store, *, per_learner: int, per_class: int) -> None:
    """Set the token limits for the shared model, which start at 0. What has been spent stays spent."""
    if not all(0 <= limit <= MAX_BUDGET for limit in (per_learner, per_class)):
        raise ValueError(f"A budget is between 0 and {MAX_BUDGET:,} tokens.")
    with store.write() as db:
        if not db.execute(
            update(classes).values(learner_budget=per_learner, class_budget=per_class)
        ).rowcount:
            raise Refused("no_class")
