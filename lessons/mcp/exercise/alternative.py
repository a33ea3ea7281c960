from asyncio import gather

from langchain_core.messages import ToolMessage


async def run_calls(calls, tools):
    found = await gather(*(tools[c["name"]].ainvoke(c["args"]) for c in calls), return_exceptions=True)
    return [
        ToolMessage("Failed.", tool_call_id=call["id"], status="error")
        if isinstance(result, Exception)
        else ToolMessage(result, tool_call_id=call["id"])
        for call, result in zip(calls, found, strict=True)
    ]
