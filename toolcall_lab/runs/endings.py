"""Naming the ending of a run that raised."""

import logging

from langgraph.errors import GraphRecursionError

from toolcall_lab.formats.errors import MAX_DETAIL, ModelError
from toolcall_lab.loops.limits import LimitReached
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Ended

logger = logging.getLogger(__name__)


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
    return Ended(
        "crashed", detail=well_formed(masked_and_shortened(f"{type(error).__name__}: {error}", MAX_DETAIL))
    )
