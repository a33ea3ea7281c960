"""Which real model, if any, this visitor may use."""

from typing import TYPE_CHECKING

from toolcall_lab.classroom.records import SMALLEST_CALL_TOKENS
from toolcall_lab.course.host import host
from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.ui import saved
from toolcall_lab.ui.class_page.state import room, seat
from toolcall_lab.ui.visitor import visitor

if TYPE_CHECKING:
    from toolcall_lab.models.source import Source


def model_name() -> str | None:
    endpoint = _own_endpoint() or _class_endpoint()
    return endpoint.model if endpoint else None


def live_or_played() -> "Source":
    """With no model, a question of one's own is answered by playing the model."""
    from toolcall_lab.models.live import live_source
    from toolcall_lab.models.scripted import played_source

    if endpoint := _own_endpoint():
        return live_source(endpoint)
    if endpoint := _class_endpoint():
        from toolcall_lab.classroom.shared_model import metered

        this = visitor()
        return metered(live_source(endpoint), saved.store(), this.token, host().model_slots, this.language)
    return played_source()


def class_budget_is_gone() -> bool:
    """True once not even the smallest call would fit."""
    return bool(host().model_slots and seat()) and room().tokens_left(visitor().token) < SMALLEST_CALL_TOKENS


def _own_endpoint() -> Endpoint | None:
    this = visitor()
    return this.desk.endpoint or (host().endpoint if this.solo else None)


def _class_endpoint() -> Endpoint | None:
    return host().endpoint if host().model_slots and seat() and not class_budget_is_gone() else None
