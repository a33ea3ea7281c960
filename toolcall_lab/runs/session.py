"""One graph with its checkpoints: asking it, and turning its stream into events."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.errors import GraphRecursionError
from langgraph.types import Command, Interrupt

from toolcall_lab.analysis.moments import is_step
from toolcall_lab.analysis.summary import ending_after
from toolcall_lab.formats.calls import MAX_CALLS
from toolcall_lab.gateway.request_fixes import RequestFixes
from toolcall_lab.gateway.transport import Gateway
from toolcall_lab.loops.approval import Gate, write_tools
from toolcall_lab.loops.limits import CutOff
from toolcall_lab.loops.manual import Graph
from toolcall_lab.runs.graphs import compiled_for
from toolcall_lab.runs.langsmith import tracing
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.runs.time_limit import time_limit
from toolcall_lab.runs.translate import STREAM_MODES, Translator
from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.toolsets.observed import ToolObserver
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.translation import translate


@dataclass(frozen=True)
class RunHistory:
    """What a run inherits when it continues a chat or forks from another run."""

    events: Sequence[ev.Event] = ()
    messages: Sequence[AnyMessage] = ()
    fixes: RequestFixes = field(default_factory=RequestFixes)
    forked_after: str | None = None  # The node whose output the last messages are.
    dropped_last: bool = False  # The last question in `events` is not among the messages.
    secrets: Secrets = field(default_factory=Secrets)  # The messages may hold a key that was typed earlier.


class Session:
    def __init__(self, spec: RunSpec, history: RunHistory, log: EventLog, context: RequestContext) -> None:
        self.spec, self.pause_before = spec, spec.pause_before
        self.observer = ToolObserver(log)
        self._history, self._log, self._context = history, log, context
        self._gateway = Gateway(spec.source, context, history.fixes, repair=not spec.bare)
        self.translator = Translator(self.observer, [tool.name for tool in spec.tools])
        self._questions = [] if history.forked_after else list(spec.questions)
        self._thread_id = 0
        self._interrupt: Interrupt | None = None
        self._streaming = threading.Lock()

    def begin(self) -> object:
        """Log the start, and return the graph's first input."""
        spec, history, source = self.spec, self._history, self.spec.source
        set_up = spec.loop, source.kind, source.model, spec.scenario, spec.language, spec.bare
        compiled = compiled_for(spec)
        self._log.append(ev.Started(*set_up, compiled.tools, compiled.edges, spec.today, spec.guard_language))
        if not history.events:
            for listing in dict.fromkeys(getattr(tool, "listing", None) for tool in spec.tools):
                if listing:
                    self.observer.relayed(listing)
        if history.forked_after:
            with tracing(None):
                self._graph.update_state(
                    self._config, {"messages": history.messages}, as_node=history.forked_after
                )
            return None
        prompts = [e.text for e in history.events if isinstance(e, ev.Prompt) and e.role == "system"]
        if prompts[-1:] != [spec.system_prompt]:
            self._log.append(ev.Prompt("system", spec.system_prompt))
        forgot = bool(history.events) and not spec.memory
        return self._ask(history.messages, forgot=forgot, dropped_last=history.dropped_last and not forgot)

    def advance(self, graph_input: object) -> ev.Ended | ev.Paused:
        while True:
            # The scripts' `whole` exits. Either way, the log holds that reply, and names its ending below.
            with suppress(CutOff, SystemExit):
                if pause := self._stream(graph_input):
                    return pause
            ending = ending_after(Transcript(self._log.since()).model_calls[-1])
            if ending != "answered" or not self._questions:
                return ev.Ended(ending)
            self._thread_id += not self.spec.memory
            graph_input = self._ask((), forgot=not self.spec.memory)

    def answering(self, answer: object) -> Command[Any]:
        """The input that ends the graph's own interrupt."""
        assert self._interrupt
        return Command(resume={self._interrupt.id: answer})

    def messages(self) -> list[AnyMessage]:
        return list(self._graph.get_state(self._config).values.get("messages", ()))

    def closed_messages(self) -> list[AnyMessage]:
        """Of a run that has ended, with a result for every call. Waits for a tool that is still running."""
        close = RunnableLambda(Gate(self.spec.tools, self.spec.budget).history)
        settings = {**self._config["configurable"], CONFIG_KEY_CHECKPOINTER: self._graph.checkpointer}
        with self._streaming, tracing(None):
            return close.invoke([*self.messages(), HumanMessage("")], {"configurable": settings})[:-1]

    def unmasked(self, call_id: str, edited: dict[str, Any]) -> dict[str, Any]:
        """Arguments that a person edited, with the secrets that they saw only as masks."""
        calls = [call for m in self.messages() if isinstance(m, AIMessage) for call in m.tool_calls]
        real: object = next((call["args"] for call in reversed(calls) if call["id"] == call_id), {})
        return dict(self._log.masking.secrets.restore(edited, real))

    @cached_property
    def _graph(self) -> Graph:
        # Pickle takes what MessagePack cannot, such as a model's 30-digit number. It never leaves memory.
        saver = InMemorySaver(serde=JsonPlusSerializer(pickle_fallback=True))
        return compiled_for(self.spec).graph.copy({"checkpointer": saver})

    @property
    def _config(self) -> RunnableConfig:
        ours = {"observer": self.observer, "gateway": self._gateway, "thread_id": str(self._thread_id)}
        return {
            "configurable": {
                **self.spec.context,
                **self.spec.configurable,
                **ours,
                "translate": partial(translate, language=self.spec.guard_language),
            },
            "recursion_limit": max(self._steps_left(), 1),
        }

    def _steps_left(self) -> int:
        """The budget stops a guarded loop first; this is all that stops a bare one."""
        spec = self.spec
        if not spec.bare:
            writes = 2 * MAX_CALLS if write_tools(spec.tools) else 0  # Each is a step of its own.
            return (4 + writes) * spec.budget.model_calls + 4
        # LangGraph counts afresh each time that a graph is resumed.
        question = takewhile(lambda e: not isinstance(e, ev.Started), reversed(self._log.since()))
        taken = sum(isinstance(event, ev.NodeEntered) for event in question)
        return 2 * spec.budget.model_calls - taken

    def _ask(self, earlier: Sequence[AnyMessage], *, forgot: bool, dropped_last: bool = False) -> object:
        question = self._questions.pop(0)
        self._log.append(ev.Prompt("user", question, forgot, dropped_last))
        self.translator.new_question()
        return {"messages": [*earlier, HumanMessage(question)]}

    def _stream(self, graph_input: object) -> ev.Paused | None:
        graph, played = self._graph, self.spec.source.kind == "played"
        if played and self._history.forked_after == "tools" and isinstance(self._log.last, ev.Started):
            return ev.Paused("play", "model")  # LangGraph never pauses before the node that it resumes at.
        stops = {*self.pause_before, *(["model"] if played else [])}
        nodes = [node for node in graph.builder.nodes if node in stops or ("*" in stops and is_step(node))]
        interrupted = False
        with self._streaming, time_limit(self._log, self._context, self.spec.budget):
            for part in graph.stream(
                graph_input,
                self._config,
                context=self.spec.context,
                stream_mode=STREAM_MODES,
                interrupt_before=nodes,
                durability="exit",
                version="v2",
            ):
                interrupted |= part["type"] == "updates" and "__interrupt__" in part["data"]
                for event in self.translator.events(part):
                    self._log.append(event)
        self._context.raise_if_cancelled()
        if interrupted and self._steps_left() <= 0:
            raise GraphRecursionError
        return self._pause(graph, played) if interrupted else None

    def _pause(self, graph: Graph, played: bool) -> ev.Paused:
        tasks = graph.get_state(self._config).tasks
        waiting = [task for task in tasks if task.result is None] or tasks
        node = waiting[0].name
        if asked := [interrupt for task in waiting for interrupt in task.interrupts]:
            self._interrupt = asked[0]
            match asked[0].value:
                case {"type": "tool_approval" | "attach_ids" as kind} as value:
                    doubts = tuple(
                        f"{call['name']} {json.dumps(call['args'], ensure_ascii=False)}"
                        for call in value.get("may_have_run", ())
                    )
                    return ev.Paused(kind, node, value.get("tool_call_id", ""), doubts)
            raise NotImplementedError("A tool called interrupt(). The lab can answer only approvals.")
        return ev.Paused("play" if played and node == "model" else "step", node)
