from datetime import date
from threading import Lock
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import Booking, context_of
from tools.errors import Denied
from tools.strict import strict
from tools.towns import find_town

LEDGER_LOCK = Lock()


@strict
@tool
def book_room(
    town: Annotated[
        str,
        Field(description="The town's name", min_length=1, max_length=60),
    ],
    night: Annotated[date, Field(description="The night, as YYYY-MM-DD")],
    config: RunnableConfig,
    booking_key: Annotated[
        str | None,
        Field(
            description="Names this booking. Send the same key on a retry",
            max_length=60,
        ),
    ] = None,
) -> str:
    """Book one room for one night. Use it only when the user asks to book."""
    context = context_of(config)
    place = find_town(town, context)
    if night < context.today:
        raise Denied(
            context.pick(
                en=f"{night} is in the past. Today is {context.today}.",
                ko=f"지난 날짜입니다. 오늘은 {context.today}입니다.",
            )
        )
    stay = f"{place[context.language]}, {night}"

    # Check and write under one lock, or two retries could both find nothing.
    with LEDGER_LOCK:
        earlier = [b for b in context.ledger if b.booking_key == booking_key]
        if not (booking_key and earlier):
            reference = f"BK-{len(context.ledger) + 1:03}"
            booking = Booking(reference, place["en"], night, booking_key)
            context.ledger.append(booking)
            return context.pick(
                en=f"Booked {reference}: one room in {stay}.",
                ko=f"{reference} 예약 완료: {stay}, 객실 1개.",
            )

    first = earlier[0]
    if (first.town, first.night) != (place["en"], night):
        raise Denied(
            context.pick(
                en=f"That key belongs to another booking, {first.reference}.",
                ko=f"다른 예약({first.reference})에 이미 쓴 키입니다.",
            )
        )
    return context.pick(
        en=f"Already booked as {first.reference}: {stay}. No new booking.",
        ko=f"이미 예약되어 있습니다({first.reference}: {stay}). "
        "새로 예약하지 않았습니다.",
    )
