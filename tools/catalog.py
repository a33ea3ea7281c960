"""Every sample tool, by name."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from langchain_core.tools import BaseTool


class Catalog(Mapping[str, BaseTool]):
    """Imports a tool's file on first use, since one of them loads pandas."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __getitem__(self, name: str) -> BaseTool:
        if name not in self.names:
            raise KeyError(name)
        tool: BaseTool = getattr(import_module(f"tools.{name}"), name)
        return tool

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


OFFLINE_TOOLS = Catalog(
    "lookup_order_status",
    "calculate_due_date",
    "search_company_faq",
    "read_project_note",
    "get_product_info",
    "policy_search",
    "run_pandas",
    "search_travel_info",
    "get_weather",
    "book_room",
)
ALL_TOOLS = Catalog(*OFFLINE_TOOLS, "search_web")
