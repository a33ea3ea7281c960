from tools.errors import Denied

ledger = []


def call(id, town, key, night="2030-05-01"):
    return {"name": "book_room", "args": {"town": town, "night": night, "booking_key": key}, "id": id}


def is_denied(request):
    try:
        book(request, ledger)
    except Denied:
        return True
    return False
