"""Small tools that carry their own data, for the scripts and the starter."""

from datetime import date, timedelta
from typing import Annotated

from langchain_core.tools import tool
from pydantic import Field

from tools.errors import Denied, NotFound

ORDERS = {
    "ORD-1001": "delivered (1 x Wireless mouse)",
    "ORD-1002": "in transit (2 x Desk lamp)",
    "ORD-1003": "being prepared (1 x Office chair)",
}
WARRANTY_MONTHS = {"wireless mouse": 12, "desk lamp": 24, "office chair": 60}
WEATHER = {"Namhae": "clear, 17 °C", "Uljin": "overcast, 9 °C"}
BOOKINGS: dict[str, str] = {}


@tool
def lookup_order_status(order_id: str) -> str:
    """Look up the delivery status of one order, such as ORD-1001."""
    if order_id.upper() not in ORDERS:
        raise NotFound(f"There is no order {order_id}.")
    return f"{order_id}: {ORDERS[order_id.upper()]}."


@tool
def cancel_order(order_id: str) -> str:
    """Cancel one order that is still being prepared."""
    status = ORDERS.get(order_id.upper())
    if status is None:
        raise NotFound(f"There is no order {order_id}.")
    # Cancelling twice changes nothing more, so a retry is safe.
    if not status.startswith(("being prepared", "cancelled")):
        raise Denied(f"Too late: {order_id} is {status}.")
    ORDERS[order_id.upper()] = "cancelled"
    return f"{order_id} is cancelled."


@tool
def calculate_due_date(days_after: Annotated[int, Field(ge=0, le=365)]) -> str:
    """Calculate the date a number of days after today."""
    return str(date.today() + timedelta(days_after))


@tool
def get_product_info(product_name: str) -> str:
    """Get the warranty of a product that the shop sells."""
    if product_name.lower() not in WARRANTY_MONTHS:
        raise NotFound(f"Choose from: {', '.join(WARRANTY_MONTHS)}.")
    return f"Warranty: {WARRANTY_MONTHS[product_name.lower()]} months."


@tool
def search_travel_info(query: str) -> str:
    """Find the towns that the travel desk covers."""
    return f"The desk covers these seaside towns: {', '.join(WEATHER)}."


@tool
def get_weather(town: str) -> str:
    """Get the current weather in one town."""
    if town.title() not in WEATHER:
        raise NotFound(f"The travel desk does not cover {town}.")
    return f"{town}: {WEATHER[town.title()]} (sample data)."


@tool
def reserve_room(town: str, night: date, booking_key: str) -> str:
    """Book one room. On a retry, send the same booking_key."""
    stay = f"one room in {town}, {night}"
    if BOOKINGS.setdefault(booking_key, stay) != stay:
        raise Denied("That key belongs to another booking.")
    return f"Booked under {booking_key}: {stay}."
