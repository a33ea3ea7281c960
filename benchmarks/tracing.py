"""What tracing adds to a run: `python -m benchmarks.tracing`."""

import gc
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import httpx2
from langchain_core.messages import HumanMessage

from benchmarks.common import report
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario
from toolcall_lab.gateway.transport import chat_model
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.source import RequestContext
from tools.catalog import OFFLINE_TOOLS

ROUNDS, RUNS = 15, 10


def traced(scenario: Scenario, loop: str) -> None:
    assert Run(scenario_spec(scenario, loop=loop)).start().wait().ending == "answered"


def bare(scenario: Scenario, loop: str) -> None:
    """The same graph on the same replies, with no checkpoints, repairs, events or worker."""
    spec, context = scenario_spec(scenario, loop=loop), RequestContext(lambda event: None)
    transport = httpx2.MockTransport(lambda request: spec.source.server.send(request.content, context))
    tools = [OFFLINE_TOOLS[tool.name] for tool in spec.tools]
    graph = spec.loop_class(chat_model(transport, "script"), tools, spec.system_prompt, spec.budget).compile()
    stream = graph.stream(
        {"messages": [HumanMessage(spec.questions[0])]},
        {"configurable": dict(spec.configurable)},
        stream_mode=["messages", "updates"],
        version="v2",
    )
    *_, last = stream
    assert last["type"] == "updates" and "in transit" in last["data"]["model"]["messages"][-1].text


def cpu_milliseconds(run: Callable[[], None]) -> float:
    start = time.process_time()
    for _ in range(RUNS):
        run()
    return (time.process_time() - start) * 1000 / RUNS


def main() -> None:
    scenario = load_scenario("order-and-date", "en")
    for loop in LOOPS:
        ours, base = partial(traced, scenario, loop), partial(bare, scenario, loop)
        ours(), base()
        gc.freeze()
        rounds = [(cpu_milliseconds(ours), cpu_milliseconds(base)) for _ in range(ROUNDS)]
        traced_cpu, bare_cpu = map(median, zip(*rounds, strict=True))
        report(f"CPU for a traced run, {loop}", traced_cpu, bare_cpu, "ms")


if __name__ == "__main__":
    main()
