"""What tracing adds to a run: `python -m benchmarks.tracing`."""

import gc
import json
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median

import httpx2
from langchain_core.messages import HumanMessage

from benchmarks.common import report
from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario
from toolcall_lab.formats.protocol import http_clients
from toolcall_lab.formats.registry import CLIENT_FORMATS
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.sources.source import RequestContext
from tools.catalog import OFFLINE_TOOLS

ROUNDS, RUNS = 15, 10


def traced(scenario: Scenario, loop: str, format: FormatName) -> None:
    assert (
        Run(scenario_spec(scenario, own_source(scenario, format=format), loop=loop)).start().wait().ending
        == "answered"
    )


def bare(scenario: Scenario, loop: str, format: FormatName) -> Callable[[], None]:
    """The same graph, compiled once, on the same replies, with no checkpoints, repairs, events or worker."""
    spec, context = (
        scenario_spec(scenario, own_source(scenario, format=format), loop=loop),
        RequestContext(lambda event: None),
    )
    form = CLIENT_FORMATS[format]

    def answer(request: httpx2.Request) -> httpx2.Response:
        return spec.source.server.send(
            form.request(json.loads(request.content), request.content.decode()), context
        )

    model = form.chat_model("script", http_clients(httpx2.MockTransport(answer)), stream=True)
    tools = [OFFLINE_TOOLS[tool.name] for tool in spec.tools]
    graph = spec.loop_class(model, tools, spec.system_prompt, spec.budget).compile()

    def run() -> None:
        stream = graph.stream(
            {"messages": [HumanMessage(spec.questions[0])]},
            {"configurable": dict(spec.configurable)},
            stream_mode=["messages", "updates"],
            version="v2",
        )
        *_, last = stream
        assert last["type"] == "updates" and "in transit" in last["data"]["model"]["messages"][-1].text

    return run


def cpu_milliseconds(run: Callable[[], None]) -> float:
    start = time.process_time()
    for _ in range(RUNS):
        run()
    return (time.process_time() - start) * 1000 / RUNS


def main() -> None:
    scenario = load_scenario("order-and-date", "en")
    for format, loop in product(FORMAT_NAMES, LOOPS):
        ours, base = partial(traced, scenario, loop, format), bare(scenario, loop, format)
        ours(), base()
        gc.freeze()
        rounds = [(cpu_milliseconds(ours), cpu_milliseconds(base)) for _ in range(ROUNDS)]
        traced_cpu, bare_cpu = map(median, zip(*rounds, strict=True))
        report(f"CPU for a traced run, {format}, {loop}", traced_cpu, bare_cpu, "ms")


if __name__ == "__main__":
    main()
