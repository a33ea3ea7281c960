from tools.errors import Denied


def book(call, ledger):
    wanted = call["args"]
    row = next((r for r in ledger if r["args"]["booking_key"] == wanted["booking_key"]), None)
    if row is None:
        row = {"number": len(ledger) + 1, "args": dict(wanted), "call_id": call["id"]}
        ledger += [row]
    if any(row["args"][name] != wanted[name] for name in ("town", "night")):
        raise Denied()
    return row["number"]
