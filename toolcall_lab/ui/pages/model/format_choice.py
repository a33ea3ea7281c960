"""Choosing one of the wire formats."""

from collections.abc import Callable

from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.kept_fields import kept, one_of


def choose_format(name: str, chosen: FormatName, save: Callable[[FormatName], object]) -> None:
    titles = {format: t(f"format.title_{format}") for format in FORMAT_NAMES}
    one_of(t("format.label"), titles, size="small", **kept(name, chosen, save))
