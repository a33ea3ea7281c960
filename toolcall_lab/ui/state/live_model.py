"""Which real model, if any, this visitor may use."""

from dataclasses import replace
from typing import TYPE_CHECKING

from toolcall_lab.classroom.records import SMALLEST_CALL_TOKENS
from toolcall_lab.host import host
from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import room, seat
from toolcall_lab.ui.state.visitor import current_visitor

if TYPE_CHECKING:
    from toolcall_lab.sources.source import Source


def model_name() -> str | None:
    endpoint = _own_endpoint() or _class_endpoint()
    return endpoint.model if endpoint else None


def live_or_played() -> "Source":
    """With no model, a question of one's own is answered by playing the model."""
    from toolcall_lab.sources.live import live_source
    from toolcall_lab.sources.scripted import played_source

    if endpoint := _own_endpoint():
        return live_source(endpoint)
    if endpoint := _class_endpoint():
        visitor = current_visitor()
        from toolcall_lab.classroom.shared_model import metered

        return metered(
            live_source(endpoint),
            saved.database(),
            visitor.token,
            host().model_slots,
            visitor.language,
        )
    return played_source(reply_format())


def reply_format() -> FormatName:
    """Scripts speak as the model in use does, unless the visitor has chosen otherwise."""
    endpoint = _own_endpoint() or _class_endpoint()
    return current_visitor().browser.format or (endpoint.format if endpoint else host().format)


def class_budget_is_gone() -> bool:
    """True once not even the smallest call would fit."""
    return (
        bool(host().model_slots and seat())
        and room().tokens_left(current_visitor().token) < SMALLEST_CALL_TOKENS
    )


def _own_endpoint() -> Endpoint | None:
    visitor = current_visitor()
    endpoint = visitor.browser.endpoint or (host().endpoint if visitor.solo else None)
    return endpoint and replace(endpoint, format=visitor.browser.format or endpoint.format)


def _class_endpoint() -> Endpoint | None:
    return host().endpoint if host().model_slots and seat() and not class_budget_is_gone() else None
