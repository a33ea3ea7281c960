"""Runs a learner's program in Monty's worker processes, which have no files, environment or network."""

import atexit
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic_monty import (
    CollectStreams,
    CollectString,
    Monty,
    MontyCrashedError,
    MontyRuntimeError,
    MontySyntaxError,
    OSPolicy,
    ResourceLimits,
)

from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.diagnosis import SWALLOWED, diagnose, lack_among
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import Program
from toolcall_lab.sandbox.turns import turn_of

LIMITS = ResourceLimits(
    max_feed_duration_secs=limits.CPU_SECONDS,
    max_total_sleep_secs=limits.SLEEP_SECONDS,
    max_memory=limits.MEMORY_MEGABYTES * 2**20,
    max_recursion_depth=limits.CALL_DEPTH,
    max_suspensions=limits.HOST_CALLS,
)
AGENT_LIMITS = LIMITS | ResourceLimits(max_suspensions=limits.AGENT_HOST_CALLS)
_starting = threading.Lock()


def new_printout() -> CollectString:
    return CollectString(limits.PRINTED_BYTES)


def run(
    program: Program,
    ending: str,
    printout: CollectString | CollectStreams,
    names: dict[str, Any] | None = None,
    *,
    is_agent: bool = False,
) -> Any:
    """Run `program` and then `ending` in a fresh sandbox. Return the last expression, or raise CodeProblem.

    `ending` should cut its result short, because building a huge one here would hold up the whole server.
    An agent may call out more often, and its pauses take no time.
    """
    with _starting:
        pool = _pool()
    allowed = AGENT_LIMITS if is_agent else LIMITS
    try:
        policy = OSPolicy(sleep="zero" if is_agent else "system")
        with (
            turn_of(program.asker),
            pool.checkout(limits=allowed, os_policy=policy, assert_message_annotations=False) as session,
        ):
            _yield_to_the_server(session.worker_pid)
            try:
                return session.feed_run(
                    f"{program.source}\n{ending}", external_lookup=names, print_callback=printout
                )
            except (MontyRuntimeError, MontySyntaxError) as error:
                problem = diagnose(error.exception(), [frame.line for frame in error.traceback()], program)
            if problem.kind == "error":
                with suppress(MontyRuntimeError):
                    problem = lack_among(session.feed_run(SWALLOWED, print_callback=printout)) or problem
            raise problem
    except MontyCrashedError as error:
        if error.timed_out:
            raise CodeProblem("limit", "too_slow", limit=limits.CPU_SECONDS) from None
        raise CodeProblem("limit", "crashed") from None
    except TimeoutError:
        raise CodeProblem("busy", "no_worker") from None


@cache
def _pool() -> Monty:
    pool = Monty(
        max_processes=limits.WORKERS,
        checkout_timeout=limits.WAIT_SECONDS,
        request_timeout=limits.WAIT_SECONDS,
        # By the wall clock, right code would time out on a busy server. Only Linux has the other clock.
        execution_clock="cpu" if sys.platform == "linux" else "wall",
    ).__enter__()
    atexit.register(pool.__exit__, None, None, None)
    return pool


def _yield_to_the_server(pid: int | None) -> None:
    if pid is not None and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, 10)
