import asyncio

from langchain_core.tools import tool

log = []


@tool
async def price(courier: str) -> str:
    """Get a courier's price."""
    log.append("start")
    await asyncio.sleep(0.03 if courier == "Slow" else 0.01)
    log.append("end")
    if courier == "Down":
        raise RuntimeError("No answer")
    return f"{courier}: 5 USD"


def results_for(*couriers):
    calls = [
        {"name": "price", "args": {"courier": name}, "id": f"c{at + 1}", "type": "tool_call"}
        for at, name in enumerate(couriers)
    ]
    return asyncio.run(run_calls(calls, {"price": price}))
