"""Compiled graphs. Runs that are set up alike share one, and bring their own gateway and checkpoints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import signature

import httpx2
from langchain_core.tools import BaseTool
from langgraph.config import get_config
from langgraph.graph import END

from toolcall_lab.formats.protocol import http_clients
from toolcall_lab.formats.registry import CLIENT_FORMATS
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import Graph
from toolcall_lab.runs.spec import LoopClass, RunSpec
from toolcall_lab.runs.translate import schema_of
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.toolsets.observed import observed
from toolcall_lab.trace.events import ToolSchema

Edges = tuple[tuple[str, str, bool], ...]


@dataclass(frozen=True)
class Compiled:
    graph: Graph
    tools: tuple[ToolSchema, ...]
    edges: Edges


@dataclass(frozen=True)
class _Recipe:
    loop: LoopClass
    system_prompt: str
    budget: Budget
    format: FormatName
    model: str
    stream: bool
    tool_ids: tuple[int, ...]
    tools: Sequence[BaseTool] = field(compare=False)  # Held, so that no other object can take their IDs.


class _ToThisRunsGateway(httpx2.BaseTransport):
    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        gateway: httpx2.BaseTransport = get_config()["configurable"]["gateway"]
        return gateway.handle_request(request)


def compiled_for(spec: RunSpec) -> Compiled:
    source, tools = spec.source, tuple(spec.tools)
    # Only a stream can tell every client that a call is broken, so a repaired reply is always one.
    model = source.format, source.model, source.stream or not spec.bare
    return _compile(
        _Recipe(spec.loop_class, spec.system_prompt, spec.budget, *model, tuple(map(id, tools)), tools)
    )


@lru_cache(maxsize=128)
def _compile(recipe: _Recipe) -> Compiled:
    clients = http_clients(_ToThisRunsGateway())
    model = CLIENT_FORMATS[recipe.format].chat_model(recipe.model, clients, stream=recipe.stream)
    limits = {"budget": recipe.budget} if "budget" in signature(recipe.loop).parameters else {}
    graph = recipe.loop(model, list(map(observed, recipe.tools)), recipe.system_prompt, **limits).compile()
    return Compiled(graph, tuple(map(schema_of, recipe.tools)), _edges_of(graph))


def _edges_of(graph: Graph) -> tuple[tuple[str, str, bool], ...]:
    plain = [(start, end, False) for start, end in graph.builder.edges]
    conditional = [
        (start, end, True)
        for start, branches in graph.builder.branches.items()
        for branch in branches.values()
        for end in (branch.ends or {END: END}).values()
    ]
    return tuple(sorted(plain + conditional))
