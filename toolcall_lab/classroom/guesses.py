"""The rate limit on wrong codes.

A browser has a small allowance, so one person's mistakes stop only that person. Its address has a larger
one, which clearing the cookie does not renew. A room may share that address, so the window is short, each
kind of code is counted apart, and neither a right code nor a refused attempt counts.
"""

import ipaddress
import math
from collections.abc import Callable
from typing import Literal, TypeVar

from sqlalchemy import Connection, delete, insert, select

from toolcall_lab.classroom.errors import Refused
from toolcall_lab.classroom.identity import digest
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import wrong_guesses

Kind = Literal["wrong_class_code", "wrong_passcode", "wrong_transfer_code"]
Found = TypeVar("Found")

WINDOW_SECONDS = 30
PER_BROWSER = 5
PER_ADDRESS: dict[Kind, int] = {"wrong_class_code": 40, "wrong_transfer_code": 40, "wrong_passcode": 12}


def guess(
    store: Store, kind: Kind, token: str, address: str | None, look_up: Callable[[Connection], Found | None]
) -> Found:
    """Return what `look_up` finds for a typed code. If it finds nothing, count that and refuse."""
    guesser = {"token_hash": digest(token), "address_hash": digest(network_of(address))}
    # Checked twice, so that a flood is turned away without taking the write lock.
    with store.read() as db:
        _require_allowance(db, kind, guesser, store.now())
    with store.write() as db:
        now = store.now()
        _require_allowance(db, kind, guesser, now)
        if (found := look_up(db)) is not None:
            return found
        db.execute(delete(wrong_guesses).where(wrong_guesses.c.made_at <= now - WINDOW_SECONDS))
        db.execute(insert(wrong_guesses).values(kind=kind, made_at=now, **guesser))
    raise Refused(kind)


def _require_allowance(db: Connection, kind: Kind, guesser: dict[str, str], now: float) -> None:
    made_at = wrong_guesses.c.made_at
    newest_first = select(made_at).filter_by(kind=kind).order_by(made_at.desc()).limit(1)
    for column, allowed in (("token_hash", PER_BROWSER), ("address_hash", PER_ADDRESS[kind])):
        oldest = db.scalar(newest_first.where(wrong_guesses.c[column] == guesser[column]).offset(allowed - 1))
        if oldest is not None and (wait := oldest + WINDOW_SECONDS - now) > 0:
            raise Refused("too_many_guesses", seconds=math.ceil(wait))


def network_of(address: str | None) -> str:
    try:
        ip = ipaddress.ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        # One machine can pick any address in its /64.
        return str(ip.ipv4_mapped or ip.packed[:8].hex())
    return str(ip)
