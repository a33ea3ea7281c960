import re
from functools import cache
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import DATA_DIR, context_of
from tools.errors import NotFound
from tools.strict import strict
from tools.words import best_matches


@cache
def read_clauses(language: str) -> tuple[tuple[int, str], ...]:
    """Each numbered clause of the PDF, with its page number."""
    from pypdf import PdfReader

    pages = PdfReader(DATA_DIR / language / "policy.pdf").pages
    return tuple(
        (number, " ".join(clause.split()))
        for number, page in enumerate(pages, start=1)
        for clause in re.split(r"\n(?=\d\.\d\s)", page.extract_text())[1:]
    )


@strict
@tool
def policy_search(
    query: Annotated[
        str,
        Field(description="A few keywords", min_length=1, max_length=200),
    ],
    config: RunnableConfig,
) -> str:
    """Search the shop's customer policy: returns, refunds, delivery,
    warranty and privacy. Gives passages with their page numbers."""
    context = context_of(config)
    # The clauses line up, so a query in either language finds them.
    pairs = zip(read_clauses("en"), read_clauses("ko"), strict=True)
    rows = best_matches(query, [f"{en} {ko}" for (_, en), (_, ko) in pairs])
    if not rows:
        raise NotFound(
            context.pick(
                en=f"The customer policy has nothing on: {query}",
                ko=f"고객 정책에 관련 내용이 없습니다: {query}",
            )
        )
    clauses = read_clauses(context.language)
    line = context.pick(en="[page {}] {}", ko="[{}쪽] {}")
    return "\n".join(line.format(*clauses[row]) for row in rows[:3])
