import re
from functools import cache
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import DATA_DIR, context_of
from tools.ranking import Passage, search
from tools.strict import strict


@cache
def read_clauses(language: str) -> list[tuple[int, str, str]]:
    """Each numbered clause of the PDF, with its page and section heading."""
    from pypdf import PdfReader

    clauses, section = [], ""
    pages = PdfReader(DATA_DIR / language / "policy.pdf").pages
    for number, page in enumerate(pages, start=1):
        top, *texts = re.split(r"\n(?=\d\.\d\s)", page.extract_text())
        if heading := re.search(r"^\d\.\s(.+)", top, re.MULTILINE):
            section = " ".join(heading[1].split())
        clauses += [(number, section, " ".join(t.split())) for t in texts]
    return clauses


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
    clauses = read_clauses(context.language)
    passages = [
        # A clause starts with its number and its title: "1.3 Refunds."
        Passage((section, text.split(" ", 1)[1].split(".")[0]), text[4:])
        for _, section, text in clauses
    ]
    found = [clauses[at] for at in search(query, passages, context)[:3]]
    line = context.pick(en="[page {}] {}", ko="[{}쪽] {}")
    return "\n".join(line.format(page, text) for page, _, text in found)


policy_search.metadata = {"needs_approval": False}
