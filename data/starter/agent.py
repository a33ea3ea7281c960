"""An order desk. Run `python agent.py QUESTION`, or `python agent.py` to chat."""

import json
import os
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from loops.approval import ApprovalLoop, safe
from loops.keyboard import drop_typed_ahead
from loops.limits import Budget, LimitReached
from loops.manual import Graph
from openai import OpenAIError
from order_tools import cancel_order, lookup_order_status

# A tool waits for approval unless it is marked as safe.
TOOLS = [safe(lookup_order_status), cancel_order]
PROMPT = "You work at an order desk. State nothing that the tool results do not hold."
BUDGET = Budget(model_calls=8, tokens=30_000, seconds=300, tool_seconds=15)
DATABASE = Path(__file__).with_name("agent.db")


class NoAnswer(Exception):
    pass


def build_agent(model: BaseChatModel) -> Graph:
    # The checkpointer keeps the memory, a run that waits for approval, and the record of writes.
    DATABASE.touch(mode=0o600)
    saver = SqliteSaver(sqlite3.connect(DATABASE, timeout=30, check_same_thread=False))
    return ApprovalLoop(model, TOOLS, PROMPT, BUDGET).compile(saver)


def shown(call: dict[str, Any]) -> str:
    return printable(f"{call['name']} {json.dumps(call['args'], ensure_ascii=False)}")


def confirm(call: dict[str, Any]) -> bool:
    """Anything but a clear yes is a no."""
    drop_typed_ahead()
    for earlier in call["may_have_run"]:
        print(f"An earlier call may already have taken effect: {shown(earlier)}")
    print(f"Run {shown(call)}? [y/N]", end=" ")
    try:
        return input().strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False


def ask(
    agent: Graph, question: str, approve: Callable[[dict[str, Any]], bool] = confirm, thread: str = "main"
) -> str:
    """Give each user a thread of their own. Raises LimitReached or NoAnswer if there is no answer."""
    config: RunnableConfig = {"configurable": {"thread_id": thread}}
    question = question.encode(errors="replace").decode()  # A terminal can leave half a character.
    state = agent.invoke({"messages": [HumanMessage(question)]}, config)
    while pauses := state.get("__interrupt__"):
        decision = "approve" if approve(pauses[0].value) else "reject"
        # The ID names the call, so that this decision can serve no other.
        state = agent.invoke(Command(resume={pauses[0].id: {"type": decision}}), config)
    if not (text := str(state["messages"][-1].text).strip()):
        raise NoAnswer("The model gave no answer.")
    return text


def printable(text: str) -> str:
    """A model's text must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def answer(agent: Graph, question: str, thread: str) -> bool:
    try:
        print(printable(ask(agent, question, thread=thread)))
    except (LimitReached, NoAnswer, OpenAIError) as error:
        print(printable(str(error)), file=sys.stderr)
        return False
    return True


def chat_model() -> BaseChatModel:
    return ChatOpenAI(model=os.environ.get("MODEL", "qwen3:1.7b"), timeout=120)


def answer_once(question: str) -> str:
    """For `toolcall-lab drill --call`."""
    return ask(build_agent(chat_model()), question, thread=uuid4().hex)


def main() -> int:
    if not os.environ.get("OPENAI_API_KEY"):
        sys.exit("Set OPENAI_API_KEY and MODEL, as README.md shows.")
    agent = build_agent(chat_model())
    question = " ".join(sys.argv[1:])
    # A chat goes on where it left off. A single question stands alone.
    thread = os.environ.get("THREAD") or (uuid4().hex if question else "main")
    if question:
        return 0 if answer(agent, question, thread) else 1
    try:
        while question := input("> ").strip():
            answer(agent, question, thread)
    except (EOFError, KeyboardInterrupt):
        print()
    return 0


if __name__ == "__main__":
    sys.exit(main())
