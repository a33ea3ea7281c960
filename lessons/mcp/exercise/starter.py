import asyncio

from langchain_core.messages import ToolMessage


async def run_calls(calls: list, tools: dict) -> list:
    results = []
    for call in calls:  # TODO
        tool = tools[call["name"]]
        results.append(await tool.ainvoke(call))
    return results
