from tools.errors import Denied


def book(call: dict, ledger: list) -> int:
    args = call["args"]
    key = args["booking_key"]
    for row in ledger:
        if row["args"]["booking_key"] == key:
            if row["args"] != args:
                raise Denied("That key is already used.")
            return row["number"]
    number = len(ledger) + 1
    ledger.append({"number": number, "args": args})
    return number
