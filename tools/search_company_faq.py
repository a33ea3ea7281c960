from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.ranking import Passage, search
from tools.strict import strict
from tools.tables import read_table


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
    rows = read_table(f"{context.language}/faq.csv")
    passages = [
        Passage((r["topic"],), r["answer"], r["keywords"]) for r in rows
    ]
    found = search(query, passages, context)[:max_results]
    return "\n".join("{topic}: {answer}".format(**rows[at]) for at in found)


search_company_faq.metadata = {"needs_approval": False}
