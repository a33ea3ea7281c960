"""Where a run goes if its owner sends it to LangSmith."""

from dataclasses import dataclass, field
from typing import Self

from toolcall_lab.settings.environment import Settings, SettingsError, Values, clean_key, clean_url

LANGSMITH_URL = "https://api.smith.langchain.com"
LANGSMITH_PROJECT = "toolcall-lab"


@dataclass(frozen=True)
class LangSmithExport:
    """Consent to send one run to LangSmith, and where to."""

    api_key: str = field(repr=False)
    api_url: str = LANGSMITH_URL
    project: str = LANGSMITH_PROJECT
    mask: bool = True
    workspace_id: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "api_key", clean_key(self.api_key, "LANGSMITH_API_KEY"))
        object.__setattr__(self, "api_url", clean_url(self.api_url, "LANGSMITH_ENDPOINT"))
        if not self.api_key:
            raise SettingsError("no_langsmith_key")

    @classmethod
    def from_settings(cls, settings: Settings, *, mask: bool = True) -> Self:
        def read(source: Settings | Values, name: str) -> str:
            return source.get(f"LANGSMITH_{name}") or source.get(f"LANGCHAIN_{name}") or ""

        beside_key = next((values for values in settings.sources.values() if read(values, "API_KEY")), None)
        if beside_key is None:
            raise SettingsError("no_langsmith_key")
        # Neither guess is safe here: one misdirects the key, the other the trace.
        if read(settings, "ENDPOINT") and not read(beside_key, "ENDPOINT"):
            raise SettingsError("langsmith_apart")
        return cls(
            api_key=read(beside_key, "API_KEY"),
            api_url=read(beside_key, "ENDPOINT") or LANGSMITH_URL,
            project=read(settings, "PROJECT") or LANGSMITH_PROJECT,
            mask=mask,
            workspace_id=read(beside_key, "WORKSPACE_ID"),
        )
