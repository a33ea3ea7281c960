from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.errors import NotFound
from tools.strict import strict
from tools.tables import read_table
from tools.words import best_matches


@strict
@tool
def search_company_faq(
    query: Annotated[
        str,
        Field(description="A few keywords", min_length=1, max_length=200),
    ],
    config: RunnableConfig,
    max_results: Annotated[
        int, Field(description="Most entries to return", ge=1, le=5)
    ] = 3,
) -> str:
    """Search the staff FAQ: leave, expenses, pay, accounts, the office."""
    context = context_of(config)
    en, ko = read_table("en/faq.csv"), read_table("ko/faq.csv")
    # The rows line up, so a query in either language finds the entry.
    keywords = list(en["keywords"] + " " + ko["keywords"])
    rows = best_matches(query, keywords)[:max_results]
    if not rows:
        raise NotFound(
            context.pick(
                en=f"The FAQ has nothing on: {query}",
                ko=f"FAQ에 관련 내용이 없습니다: {query}",
            )
        )
    found = read_table(f"{context.language}/faq.csv").iloc[rows]
    return "\n".join(found["topic"] + ": " + found["answer"])
