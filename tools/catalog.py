"""Every sample tool, by name."""

from langchain_core.tools import BaseTool

from tools.book_room import book_room
from tools.calculate_due_date import calculate_due_date
from tools.get_product_info import get_product_info
from tools.get_weather import get_weather
from tools.lookup_order_status import lookup_order_status
from tools.policy_search import policy_search
from tools.read_project_note import read_project_note
from tools.run_pandas import run_pandas
from tools.search_company_faq import search_company_faq
from tools.search_travel_info import search_travel_info
from tools.search_web import search_web

OFFLINE_TOOLS: dict[str, BaseTool] = {
    offline.name: offline
    for offline in (
        lookup_order_status,
        calculate_due_date,
        search_company_faq,
        read_project_note,
        get_product_info,
        policy_search,
        run_pandas,
        search_travel_info,
        get_weather,
        book_room,
    )
}
ALL_TOOLS: dict[str, BaseTool] = {**OFFLINE_TOOLS, search_web.name: search_web}
