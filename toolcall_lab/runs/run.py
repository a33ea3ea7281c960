"""One run of a loop, in a worker thread. It outlives any page that watches it."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.types import Command, Interrupt

from toolcall_lab.loops.guards import argument_problems
from toolcall_lab.loops.manual import Graph
from toolcall_lab.models.arguments import checked_arguments
from toolcall_lab.models.request_repair import ServerHabits
from toolcall_lab.models.script import ScriptedReply
from toolcall_lab.models.scripted import PlayedServer
from toolcall_lab.models.source import Caller
from toolcall_lab.models.wire import Wire, chat_model
from toolcall_lab.runs.endings import ending_after, ending_from
from toolcall_lab.runs.langsmith import Delivery, tracing
from toolcall_lab.runs.observed import ToolObserver, observed
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.runs.translate import STREAM_MODES, Translator, edges_of, schema_of
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import CallRecord, Transcript


@dataclass(frozen=True)
class Past:
    """What a run inherits when it continues a chat or forks from another run."""

    events: Sequence[ev.Event] = ()
    messages: Sequence[AnyMessage] = ()
    habits: ServerHabits = field(default_factory=ServerHabits)
    forked_after: str | None = None  # The node whose output the last messages are.


class Run:
    """The methods that end a pause take its number, `len(log)`, so a repeated or stale click does nothing."""

    def __init__(self, spec: RunSpec, past: Past | None = None) -> None:
        self.spec, self.past = spec, past or Past()
        self.log = EventLog(self.past.events)
        self.delivery = Delivery()  # What became of the copy for LangSmith, if one was asked for.
        self._caller = Caller(self._report, forked=self.past.forked_after is not None)
        self._wire = Wire(spec.source, self._caller, self.past.habits, repair=not spec.bare)
        self._observer = ToolObserver(self.log)
        self._translator = Translator(self._wire, self._observer, [tool.name for tool in spec.tools])
        self._budget = replace(spec.budget, started=time.monotonic())
        # Pickle takes what MessagePack cannot, such as a model's 30-digit number. It never leaves memory.
        self._saver = InMemorySaver(serde=JsonPlusSerializer(pickle_fallback=True))
        self._graph: Graph | None = None
        self._questions = list(spec.questions)
        self._thread_id = 0
        self._interrupt: Interrupt | None = None
        self._paused_at = 0.0
        self._lock = threading.Lock()
        self._begun = threading.Event()

    def start(self) -> Self:
        """Returns once the log holds the question, so the first paint shows it and Stop cannot precede it."""
        self._work_in_background(self._begin)
        self._begun.wait()
        return self

    def wait(self) -> Transcript:
        """Block until the run ends or pauses."""
        return Transcript(self.log.follow())

    def stop(self) -> None:
        self._end(ev.Ended("cancelled"))

    def step(self, pause: int, *, keep_pausing: bool = True) -> None:
        if self._claim(pause, "step"):
            if not keep_pausing:
                self.spec = replace(self.spec, pause_before=())
            self._work_in_background(lambda: None)

    def play(self, pause: int, reply: ScriptedReply) -> None:
        server = self.spec.source.server
        if isinstance(server, PlayedServer) and self._claim(pause, "play"):
            server.reply = reply
            self._work_in_background(lambda: None)

    def attach_ids(self, pause: int, ids: Mapping[str, str | None]) -> None:
        """For each call's ID, the ID that its result will carry, or None to send no result."""
        if self._claim(pause, "attach_ids"):
            self._answer_interrupt({"ids": dict(ids)})

    def approve(self, pause: int, arguments: dict[str, Any] | None = None) -> None:
        """Raises ValueError, and stays paused, if edited arguments do not fit the schema."""
        call = self._call_under_review(pause)
        if call is None:
            return
        edited = arguments is not None and arguments != call.arguments
        tool = next(tool for tool in self.spec.tools if tool.name == call.name)
        if edited:
            arguments = checked_arguments(arguments)
        if edited and (problems := argument_problems(tool, arguments or {})):
            raise ValueError("; ".join(problems))
        if self._claim(pause, "tool_approval"):
            self._observer.approved.add(call.id)
            if edited:
                self.log.append(ev.Edited(call.id, arguments))
            action = {"name": call.name, "args": arguments}
            self._answer_interrupt(
                {"type": "edit", "edited_action": action} if edited else {"type": "approve"}
            )

    def reject(self, pause: int) -> None:
        call = self._call_under_review(pause)
        if call and self._claim(pause, "tool_approval"):
            self._translator.rejected.add(call.id)
            self._answer_interrupt({"type": "reject"})

    def checkpointed_messages(self) -> list[AnyMessage]:
        state = (self._graph or self._compile()).get_state(self._config)
        return list(state.values.get("messages", ()))

    def _call_under_review(self, pause: int) -> CallRecord | None:
        run = Transcript(self.log.since())
        if run.event_count != pause or not run.paused or run.paused.kind != "tool_approval":
            return None
        return next(call for call in run.model_calls[-1].calls if call.id == run.paused.call_id)

    def _claim(self, pause: int, kind: ev.PauseKind) -> bool:
        with self._lock:
            last = self.log.last
            if len(self.log) != pause or not isinstance(last, ev.Paused) or last.kind != kind:
                return False
            self._budget.started += time.monotonic() - self._paused_at  # A person's time is free.
            return self.log.append(ev.Resumed())

    def _answer_interrupt(self, answer: object) -> None:
        assert self._interrupt
        command: Command[Any] = Command(resume={self._interrupt.id: answer})
        self._work_in_background(lambda: command)

    def _report(self, event: ev.Event) -> None:
        if not self.log.append(event) and self.log.ended:  # A full log ends the run by itself.
            self._caller.stop()

    def _end(self, ended: ev.Ended) -> None:
        self.log.append(ended)
        self._caller.stop()
        self._graph = None  # Finished runs are kept for their log and checkpoints alone.

    @property
    def _config(self) -> RunnableConfig:
        given = {**self.spec.configurable, "observer": self._observer, "thread_id": str(self._thread_id)}
        # The budget stops a guarded loop first; this is all that stops a bare one.
        steps = 2 * self._budget.model_calls if self.spec.bare else 4 * self._budget.model_calls + 4
        return {"configurable": given, "recursion_limit": steps}

    def _compile(self) -> Graph:
        spec = self.spec
        model = chat_model(self._wire, spec.source.model, stream=spec.source.stream)
        tools = [observed(tool) for tool in spec.tools]
        return spec.loop_class(model, tools, spec.system_prompt, self._budget).compile(self._saver)

    def _work_in_background(self, first_input: Callable[[], Any]) -> None:
        threading.Thread(target=self._work, args=(first_input,), daemon=True, name="run").start()

    def _work(self, first_input: Callable[[], Any]) -> None:
        delivery = Delivery()
        try:
            try:
                graph = self._graph = self._graph or self._compile()
                graph_input = first_input()
            finally:
                self._begun.set()
            with tracing(self.spec.langsmith, self.spec.source.secret) as delivery:
                last = self._drive(graph, graph_input)
        except Exception as error:
            last = ending_from(error)
        self.delivery.errors += delivery.errors  # Each stretch between two pauses is sent by itself.
        if isinstance(last, ev.Ended):
            self._end(last)
        else:
            self._paused_at = time.monotonic()
            self.log.append(last)

    def _begin(self) -> object:
        spec, graph = self.spec, self._graph
        assert graph
        schemas = tuple(schema_of(tool) for tool in spec.tools)
        source = spec.source
        self.log.append(
            ev.Started(
                spec.loop,
                source.kind,
                source.model,
                spec.scenario,
                spec.language,
                spec.bare,
                schemas,
                edges_of(graph),
                spec.today,
            )
        )
        if self.past.forked_after:
            with tracing(None):
                graph.update_state(
                    self._config, {"messages": self.past.messages}, as_node=self.past.forked_after
                )
            self._questions.clear()
            return None
        prompts = [e.text for e in self.past.events if isinstance(e, ev.Prompt) and e.role == "system"]
        if prompts[-1:] != [spec.system_prompt]:
            self.log.append(ev.Prompt("system", spec.system_prompt))
        return self._ask(self.past.messages, forgot=bool(self.past.events) and not self.past.messages)

    def _ask(self, earlier: Sequence[AnyMessage], *, forgot: bool) -> object:
        question = self._questions.pop(0)
        self.log.append(ev.Prompt("user", question, forgot))
        self._translator.new_question()
        self._budget.started = time.monotonic()
        return {"messages": [*earlier, HumanMessage(question)]}

    def _drive(self, graph: Graph, graph_input: object) -> ev.Ended | ev.Paused:
        while True:
            if pause := self._stream(graph, graph_input):
                return pause
            ending = ending_after(Transcript(self.log.since()).model_calls[-1])
            if ending != "answered" or not self._questions:
                return ev.Ended(ending)
            self._thread_id += not self.spec.memory
            graph_input = self._ask((), forgot=not self.spec.memory)

    def _stream(self, graph: Graph, graph_input: object) -> ev.Paused | None:
        played = self.spec.source.kind == "played"
        if played and self.past.forked_after == "tools" and isinstance(self.log.last, ev.Started):
            return ev.Paused("play", "model")  # LangGraph never pauses before the node that it resumes at.
        stops = {*self.spec.pause_before, *(["model"] if played else [])}
        nodes = [node for node in graph.builder.nodes if node in stops or "*" in stops]
        # The budget is checked between steps; this also ends a model call that never returns.
        seconds_left = self._budget.started + self._budget.seconds - time.monotonic()
        deadline = threading.Timer(seconds_left, self._end, [ev.Ended("limit", "seconds")])
        deadline.daemon = True
        deadline.start()
        interrupted = False
        try:
            for part in graph.stream(
                graph_input,
                self._config,
                stream_mode=STREAM_MODES,
                interrupt_before=nodes,
                durability="exit",
                version="v2",
            ):
                interrupted |= part["type"] == "updates" and "__interrupt__" in part["data"]
                for event in self._translator.events(part):
                    self.log.append(event)
        finally:
            deadline.cancel()
        self._caller.sleep()
        return self._pause(graph, played) if interrupted else None

    def _pause(self, graph: Graph, played: bool) -> ev.Paused:
        tasks = graph.get_state(self._config).tasks
        waiting = [task for task in tasks if task.result is None] or tasks
        node = waiting[0].name
        if asked := [interrupt for task in waiting for interrupt in task.interrupts]:
            self._interrupt = asked[0]
            return ev.Paused(asked[0].value["type"], node, asked[0].value.get("tool_call_id", ""))
        return ev.Paused("play" if played and node == "model" else "step", node)
