"""The rows of this lesson's tables."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from langchain_core.messages import HumanMessage

from toolcall_lab.formats.sse import Payloads
from toolcall_lab.gateway.request_fixes import RequestFixes
from toolcall_lab.gateway.transport import Gateway
from toolcall_lab.runs.graphs import compiled_for
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.toolsets.observed import ToolObserver
from toolcall_lab.trace.log import EventLog

Row = tuple[object, ...]


def chunks(run: Run) -> Iterator[Row]:
    """The first reply, from its bytes."""
    response = run.wait().model_calls[0].response
    assert response
    for payload in Payloads(iter([response.raw])):
        [choice] = payload["choices"]
        if text := choice["delta"].get("content"):
            yield "content", "", [text]
        for part in choice["delta"].get("tool_calls", ()):
            index, function = part["index"], part["function"]
            if "id" in part:
                yield "id, name", index, [part["id"], function["name"]]
            else:
                yield "arguments", index, [function["arguments"]]
        if reason := choice["finish_reason"]:
            yield "finish_reason", "", [reason]


def joined(run: Run) -> Iterator[Row]:
    by_index: dict[object, str] = {}
    to_latest: dict[object, str] = {}
    for field, index, values in chunks(run):
        assert isinstance(values, list)
        if field == "id, name":
            by_index[index] = to_latest[index] = ""
        elif field == "arguments":
            by_index[index] += values[0]
            to_latest[list(to_latest)[-1]] += values[0]
    for index, text in by_index.items():
        yield index, [text], [to_latest[index] or '""']


def modes(run: Run) -> Iterator[Row]:
    """Like parts that follow one another share a row."""
    for (mode, node, kind), group in groupby(_parts(run)):
        yield (
            [mode],
            [node],
            f"{len(list(group))} \N{MULTIPLICATION SIGN} {kind}",
        )


def _parts(run: Run) -> Iterator[tuple[str, str, str]]:
    """The run's own graph once more, streamed as in `follow`."""
    spec, unheard = run.spec, RequestContext(lambda event: None)
    gateway = Gateway(
        spec.source, unheard, RequestFixes(), repair=False
    )
    lab = {"gateway": gateway, "observer": ToolObserver(EventLog())}
    for part in compiled_for(spec).graph.stream(
        {"messages": [HumanMessage(spec.questions[0])]},
        {"configurable": {**spec.configurable, **lab}},
        stream_mode=["messages", "updates"],
        version="v2",
    ):
        data: Any = part["data"]
        if part["type"] == "messages":
            node, messages = data[1]["langgraph_node"], [data[0]]
        else:
            [(node, update)] = data.items()
            messages = update["messages"]
        for message in messages:
            yield part["type"], node, type(message).__name__
