"""The loop after step 2."""

from example import TOOLS, calls_in, result_of
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage


def ask(model: BaseChatModel, question: str) -> str:
    bound = model.bind_tools(list(TOOLS.values()))
    messages: list[AnyMessage] = [HumanMessage(question)]
    while True:
        reply = bound.invoke(messages)
        messages.append(reply)
        if not calls_in(reply):
            return reply.text
        for call in calls_in(reply):
            messages.append(result_of(call, TOOLS))
