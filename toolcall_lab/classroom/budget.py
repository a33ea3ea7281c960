"""Token budgets for the host's shared model.

`reserve` charges a call's worst case before it is made, and `settle` corrects the charge afterwards.
A crash in between leaves the worst case charged, so it can waste budget but never overspend it.
"""

from typing import Any

from sqlalchemy import Connection, Row, delete, insert, update

from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.membership import require_seat
from toolcall_lab.classroom.records import MAX_BUDGET, Allowance, Budgets
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import classes, learners, reservations


def load_budgets(store: Store, token: str) -> Budgets:
    with store.read() as db:
        return _budgets(require_seat(db, token))


def reserve(store: Store, token: str, tokens: int) -> int:
    """Charge `tokens`, an upper bound on prompt plus reply, to both budgets or to neither. Returns an ID."""
    if tokens < 1:
        raise ValueError("A reservation is for at least one token.")
    with store.write() as db:
        seat = require_seat(db, token)
        budgets = _budgets(seat)
        if tokens > budgets.whole_class.left:
            raise Refused("class_budget", left=budgets.whole_class.left, needed=tokens)
        if budgets.learner and tokens > budgets.learner.left:
            raise Refused("learner_budget", left=budgets.learner.left, needed=tokens)
        learner = seat.learner_id if budgets.learner else None
        _charge(db, learner, tokens)
        made = insert(reservations).values(class_id=seat.id, learner_id=learner, tokens=tokens)
        reservation: int = db.execute(made.returning(reservations.c.id)).scalar_one()
        return reservation


def settle(store: Store, reservation: int, used: int | None) -> None:
    """Replace the reserved charge with the tokens `used`. Only the first settlement counts.

    `used` comes from the model's server. When it is unknown or absurd, the reserved charge stands.
    """
    with store.write() as db:
        held = db.execute(
            delete(reservations).filter_by(id=reservation).returning(reservations)
        ).one_or_none()
        if held and used is not None and 0 <= used <= MAX_BUDGET:
            _charge(db, held.learner_id, used - held.tokens)


def _budgets(seat: Row[*tuple[Any, ...]]) -> Budgets:
    own = None if seat.instructor_of is not None else Allowance(seat.learner_budget, seat.learner_spent)
    return Budgets(learner=own, whole_class=Allowance(seat.class_budget, seat.tokens_spent))


def _charge(db: Connection, learner: int | None, tokens: int) -> None:
    db.execute(update(classes).values(tokens_spent=classes.c.tokens_spent + tokens))
    db.execute(update(learners).filter_by(id=learner).values(tokens_spent=learners.c.tokens_spent + tokens))
