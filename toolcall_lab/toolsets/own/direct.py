"""Calling a tool with no model. It runs inside a graph, which is where a ToolRuntime comes from."""

from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langgraph.graph import START, MessagesState, StateGraph

from toolcall_lab.loops.guards import invoke_tool
from toolcall_lab.loops.results import messages_in
from toolcall_lab.loops.threads import blocking, in_thread

SECONDS = 30


def results_of(tool: BaseTool, arguments: dict[str, Any]) -> list[ToolMessage]:
    """Raises whatever the tool raises."""
    results: list[ToolMessage] = []
    call = ToolCall(name=tool.name, args=arguments, id="direct")
    graph = StateGraph(MessagesState)
    graph.add_node("tool", lambda state: results.extend(messages_in(invoke_tool(blocking(tool), call))))
    graph.add_edge(START, "tool")
    if "__interrupt__" in graph.compile().invoke({"messages": []}):
        raise NotImplementedError("A tool cannot call interrupt() here.")
    return results


def call_directly(tool: BaseTool, arguments: dict[str, Any]) -> str:
    running = in_thread(lambda: results_of(tool, arguments))
    try:
        running.exception(SECONDS)
    except TimeoutError:
        running.cancel()
        raise TimeoutError(f"No result in {SECONDS} seconds. The tool may still finish.") from None
    results = running.result()
    text = "\n".join(str(result.content) for result in results)
    if any(result.status == "error" for result in results):
        raise ToolException(text)
    return text
