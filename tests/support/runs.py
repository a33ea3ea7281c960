"""Small tools that keep their own record of having run, and short ways to set a run up."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool

from tests.support.model_server import DONE, MODEL, Reply, chunk, reply_to, stand_in
from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.limits import Budget
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import live_source
from toolcall_lab.sources.source import Source
from toolcall_lab.toolsets.observed import observed


@tool
def echo(text: str, config: RunnableConfig) -> str:
    """Repeat the text."""
    config["configurable"]["ran"].append(("echo", text))
    return f"echo {text}"


@tool
def ping(config: RunnableConfig, host: Any = None) -> str:
    """Needs no arguments."""
    config["configurable"]["ran"].append(("ping", host))
    return "pong"


@tool
def save(text: str, config: RunnableConfig) -> str:
    """A write."""
    config["configurable"]["ran"].append(("save", text))
    return f"saved {text}"


@tool
def explode() -> str:
    """Raises."""
    raise KeyError("private detail")


@tool
def wait(config: RunnableConfig) -> str:
    """Returns when the test lets it."""
    config["configurable"]["ran"].append(("wait", None))
    config["configurable"]["gate"].wait(10)
    return "waited"


echo, ping, explode, wait = map(safe, (echo, ping, explode, wait))
echo, ping, save, explode, wait = map(observed, (echo, ping, save, explode, wait))


def source_for(server, **endpoint):
    return live_source(Endpoint(server.url, MODEL, format=server.format, **endpoint))


def spec_for(server, loop="manual", *, question="Go.", tools=(echo, ping), budget=None, gate=None, **options):
    source = server if isinstance(server, Source) else source_for(server)
    given = {"ran": [], "gate": gate}
    limits = Budget(**{"seconds": 20, **(budget or {})})
    return RunSpec(
        (question,), source, tools, "Be brief.", loop, budget=limits, configurable=given, **options
    )


def start(*args, **options):
    return Run(spec_for(*args, **options)).start()


def ran(run):
    return run.spec.configurable["ran"]


def first(reply):
    """A handler that opens with `reply`, and then goes on as the stand-in does."""

    def handler(body):
        if body["messages"][-1]["role"] != "user":
            return stand_in(body)
        return reply(body) if callable(reply) else reply

    return handler


def asks(*calls):
    return first(lambda body: reply_to(body, calls=calls))


def part(arguments=None, name=None, id=None, index=0, **more):
    """A chunk with one fragment of a call. Whatever is None is left out."""

    def given(**fields):
        return {key: value for key, value in fields.items() if value is not None}

    fragment = given(index=index, id=id, function=given(name=name, arguments=arguments), **more)
    return chunk({"tool_calls": [fragment]})


def stream(*parts, finish="tool_calls"):
    return Reply([*parts, *([chunk({}, finish)] if finish else []), DONE])


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)


def outcomes(transcript):
    return [call.outcome for call in transcript.calls]


def ended(transcript):
    return transcript.ending, transcript.ended and transcript.ended.cause


def run_async(work):
    """In another thread, since Playwright may have left an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()
