"""Naming the ending of a run that raised."""

import json
import logging
from dataclasses import asdict, replace

from langgraph.errors import GraphRecursionError

from toolcall_lab.formats.errors import MAX_DETAIL, ModelError
from toolcall_lab.loops.limits import LimitReached
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.text import say, well_formed
from toolcall_lab.trace.events import Ended, Request
from toolcall_lab.trace.log import EventLog

LARGE_SCHEMAS = 10_000  # Characters. A few small tools outweigh a short question too.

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


def naming_schemas(ended: Ended, log: EventLog, language: str) -> Ended:
    """When the tokens ran out, and most of the last request was the tools' schemas."""
    request = next((event for event in reversed(log.since(0)) if isinstance(event, Request)), None)
    if not request:
        return ended
    schemas, talk = (
        len(json.dumps(list(map(asdict, part)), ensure_ascii=False))
        for part in (request.tools, request.messages)
    )
    if (share := 100 * schemas // (schemas + talk)) < 50 or schemas < LARGE_SCHEMAS:
        return ended
    values = {"count": len(request.tools), "share": share}
    return replace(
        ended, detail=say("own_tools.schemas_used_tokens", "ko" if language == "ko" else "en", **values)
    )
