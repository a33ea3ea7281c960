import asyncio

from langchain_core.messages import ToolMessage


async def run_one(call: dict, tools: dict) -> ToolMessage:
    try:
        return await tools[call["name"]].ainvoke(call)
    except Exception:
        return ToolMessage(
            "The tool failed.",
            tool_call_id=call["id"],
            status="error",
        )


async def run_calls(calls: list, tools: dict) -> list:
    jobs = [run_one(call, tools) for call in calls]
    return [await job for job in jobs]
