from datetime import timedelta
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.strict import strict


@strict
@tool
def calculate_due_date(
    days_after: Annotated[
        int, Field(description="Calendar days from today", ge=0, le=365)
    ],
    config: RunnableConfig,
) -> str:
    """Calculate the date a number of days after today. 0 gives today."""
    context = context_of(config)
    today = context.today
    due = today + timedelta(days=days_after)
    days = "day" if days_after == 1 else "days"
    return context.pick(
        en=f"{days_after} {days} after {today} is {due}.",
        ko=f"{today}부터 {days_after}일 뒤는 {due}입니다.",
    )


calculate_due_date.metadata = {"needs_approval": False}
