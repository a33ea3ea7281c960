"""Which real model, if any, this visitor may use."""

from typing import TYPE_CHECKING

from toolcall_lab.course.host import host
from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.ui.visitor import visitor

if TYPE_CHECKING:
    from toolcall_lab.models.source import Source


def model_name() -> str | None:
    endpoint = _endpoint()
    return endpoint.model if endpoint else None


def live_or_played() -> "Source":
    """With no model, a question of one's own is answered by playing the model."""
    from toolcall_lab.models.live import live_source
    from toolcall_lab.models.scripted import played_source

    endpoint = _endpoint()
    return live_source(endpoint) if endpoint else played_source()


def _endpoint() -> Endpoint | None:
    this = visitor()
    return this.desk.endpoint or (host().endpoint if this.solo else None)
