"""What varies from run to run. It is passed in; the model never sees it."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.runnables import RunnableConfig

DATA_DIR = Path(__file__).resolve().parent.parent / "data"
SAMPLE_DATE = date(2026, 3, 9)


@dataclass(frozen=True)
class Booking:
    reference: str
    town: str
    night: date
    booking_key: str | None


@dataclass(frozen=True)
class ToolContext:
    language: Literal["en", "ko"] = "en"
    today: date = field(default_factory=date.today)
    weather: Literal["sample", "down", "slow", "live"] = "sample"
    ledger: list[Booking] = field(default_factory=list)
    index_dir: Path | None = None
    embeddings: "Embeddings | None" = None

    def pick(self, *, en: str, ko: str) -> str:
        """Choose the wording in the run's language."""
        return ko if self.language == "ko" else en


def context_of(config: "RunnableConfig") -> ToolContext:
    configurable = config.get("configurable", {})
    return configurable.get("tool_context") or ToolContext()
