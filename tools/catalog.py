"""Every sample tool, by name."""

from langchain_core.tools import BaseTool

from tools.book_room import book_room
from tools.calculate_due_date import calculate_due_date
from tools.get_product_info import get_product_info
from tools.get_weather import get_weather
from tools.lookup_order_status import lookup_order_status
from tools.read_project_note import read_project_note
from tools.search_company_faq import search_company_faq

OFFLINE_TOOLS: dict[str, BaseTool] = {
    offline.name: offline
    for offline in (
        lookup_order_status,
        calculate_due_date,
        search_company_faq,
        read_project_note,
        get_product_info,
        get_weather,
        book_room,
    )
}
ALL_TOOLS: dict[str, BaseTool] = {**OFFLINE_TOOLS}
