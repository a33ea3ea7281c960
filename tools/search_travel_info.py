from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.ranking import NEARLY_AS_GOOD, no_match
from tools.strict import strict
from tools.travel_index import open_travel_index


@strict
@tool(response_format="content_and_artifact")
def search_travel_info(
    query: Annotated[
        str,
        Field(description="A few keywords", min_length=1, max_length=200),
    ],
    config: RunnableConfig,
) -> tuple[str, dict[str, str]]:
    """Search the travel desk's guide: which towns it covers, what to see
    there and where to stay. It holds no weather."""
    context = context_of(config)
    index = open_travel_index(context)
    hits = index.store.similarity_search_with_score(query, k=3)
    cutoff = max(hits[0][1] * NEARLY_AS_GOOD, 0)
    passages = [passage for passage, score in hits if score > cutoff]
    if not passages:
        raise no_match(query, context)
    # The model gets the text. The second value is for your code alone.
    text = "\n".join(passage.page_content for passage in passages)
    return text, {"index": index.status, "embedder": index.embedder}


search_travel_info.metadata = {"needs_approval": False}
