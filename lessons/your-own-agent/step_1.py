"""The loop after step 1. The page shows `ask` with all that it uses."""

from example import TOOLS
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage


def ask(model: BaseChatModel, question: str) -> str:
    bound = model.bind_tools(list(TOOLS.values()))
    messages: list[AnyMessage] = [HumanMessage(question)]
    while True:
        reply = bound.invoke(messages)
        messages.append(reply)
        if not reply.tool_calls:
            return reply.text
        for call in reply.tool_calls:
            messages.append(TOOLS[call["name"]].invoke(call))
