from tools.errors import Denied


def book(call: dict, ledger: list) -> int:
    args = call["args"]
    # TODO
    number = len(ledger) + 1
    ledger.append({"number": number, "args": args})
    return number
