from tools.errors import Denied


def book(call: dict, ledger: list) -> int:
    args = call["args"]
    for row in ledger:
        if row["args"]["town"] == args["town"]:
            if row["args"] != args:
                raise Denied("That key is already used.")
            return row["number"]
    number = len(ledger) + 1
    ledger.append({"number": number, "args": args})
    return number
