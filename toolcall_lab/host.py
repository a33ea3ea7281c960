"""What the person who started the app has set up, for the whole process."""

import threading
import time
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.settings.environment import Settings, SettingsError, load_settings
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.settings.servers import named_format, resolve_endpoint
from toolcall_lab.settings.site import Site
from toolcall_lab.sources.local.model import LocalModel

if TYPE_CHECKING:
    from toolcall_lab.toolsets.own.toolbox import Toolbox
    from toolcall_lab.watch.conversations import Conversations


@dataclass
class Watching:
    conversations: "Conversations"
    has_command: bool
    status: int | None = None  # The command's, once it has exited.
    started_at: float = field(default_factory=time.time)
    was_opened: threading.Event = field(default_factory=threading.Event)


@dataclass
class Host:
    settings: Settings = field(default_factory=Settings)
    settings_error: SettingsError | None = None
    configured: Endpoint | None = None
    local_model: LocalModel = field(default_factory=LocalModel)
    format: FormatName = "chat"  # For replies that no server decides: scripted, played or local ones.
    local_temperature: float | None = 0
    langsmith: LangSmithExport | None = None
    toolbox: "Toolbox | None" = None  # The user's own tools, which take the samples' place.
    watching: "Watching | None" = None
    site: Site = field(default_factory=Site)
    class_url: str | None = None  # Where learners reach the app, if it was started with --class.
    model_slots: int = 0  # How many calls from the class the model takes at once. 0 shares nothing.

    @property
    def teaching_class(self) -> bool:
        return self.class_url is not None

    def join_link(self, link_code: str) -> str:
        return f"{self.class_url}/class?join={link_code}"

    @property
    def endpoint(self) -> Endpoint | None:
        if local := self.local_model.endpoint:
            return replace(local, format=self.format, temperature=self.local_temperature)
        return self.configured


@cache
def host() -> Host:
    """Filled from the environment and `.env`; `toolcall-lab serve` then applies its flags."""
    setup = Host()
    try:
        setup.settings = load_settings()
        setup.format = named_format(setup.settings) or "chat"
        setup.configured = resolve_endpoint(setup.settings)
    except SettingsError as error:
        setup.settings_error = error
    return setup
