"""A first attempt. It works until the model slips. See README.md."""

import os
import sys

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage
from langchain_openai import ChatOpenAI
from order_tools import cancel_order, lookup_order_status

TOOLS = {t.name: t for t in (lookup_order_status, cancel_order)}


def ask(model: BaseChatModel, question: str) -> str:
    bound = model.bind_tools(list(TOOLS.values()))
    messages: list[AnyMessage] = [HumanMessage(question)]
    while True:
        reply = bound.invoke(messages)
        messages.append(reply)
        if reply.text or not reply.tool_calls:
            return reply.text
        call = reply.tool_calls[0]
        messages.append(TOOLS[call["name"]].invoke(call))


def main() -> None:
    name = os.environ.get("MODEL", "qwen3:1.7b")
    model = ChatOpenAI(model=name, streaming=True, timeout=120)
    question = " ".join(sys.argv[1:]) or "Where is order ORD-1002?"
    print(ask(model, question))


if __name__ == "__main__":
    main()
