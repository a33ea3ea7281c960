from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.errors import Denied
from tools.strict import strict


@strict
@tool
def search_web(
    query: Annotated[
        str,
        Field(description="A few keywords", min_length=1, max_length=200),
    ],
    config: RunnableConfig,
) -> str:
    """Search the public web for recent or general facts. It knows nothing
    about this shop's orders, products or policies."""
    context = context_of(config)
    try:
        from ddgs import DDGS
    except ModuleNotFoundError:
        raise Denied(
            context.pick(
                en="Web search is off: the ddgs package is not installed.",
                ko="ddgs 패키지가 없어 웹 검색을 쓸 수 없습니다.",
            )
        ) from None
    # ddgs raises "No results found." for a rate limit too. That is no proof
    # that nothing exists, so it stays a failure and never becomes NotFound.
    region = context.pick(en="us-en", ko="kr-kr")
    pages = DDGS(timeout=5).text(query, region=region, max_results=3)
    return "\n".join(
        f"{page['title']} ({page['href']}): {page['body'][:300]}"
        for page in pages
    )


search_web.metadata = {"needs_approval": False}
