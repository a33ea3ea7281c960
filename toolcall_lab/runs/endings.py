"""Naming why a run ended."""

import logging

from langgraph.errors import GraphRecursionError

from toolcall_lab.formats.errors import MAX_DETAIL, ModelError
from toolcall_lab.loops.limits import LimitReached
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.trace.events import Ended, Ending
from toolcall_lab.trace.transcript import ModelCall

logger = logging.getLogger(__name__)


def ending_after(last: ModelCall) -> Ending:
    """The graph came to its end; that alone does not make the last reply an answer."""
    response = last.response
    assert response
    if response.refusal is not None:
        return "refused"
    if response.cut_off:
        return "truncated"
    if last.calls:
        waiting = any(call.arguments is not None and not call.result for call in last.calls)
        return "paused" if waiting else "no_answer"
    meant_a_call = {"call_in_text", "call_dropped"}.intersection(response.repairs)
    return "answered" if last.text.strip() and not meant_a_call else "no_answer"


def ending_from(error: Exception) -> Ended:
    # A client wraps whatever its transport raises.
    cause: BaseException | None = error
    while cause:
        match cause:
            case ModelError():
                return Ended("model_error", cause.cause, cause.detail)
            case LimitReached():
                return Ended("limit", cause.limit)
            case GraphRecursionError():
                return Ended("limit", "outer_limit")
            case Cancelled():
                return Ended("cancelled")
        cause = cause.__cause__
    logger.warning("A loop raised", exc_info=error)
    return Ended("crashed", detail=f"{type(error).__name__}: {error}"[:MAX_DETAIL])
