"""Memory: two questions, without a checkpointer and with one."""

import os

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError

from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.plain import PlainLoop
from tools.pocket import calculate_due_date, lookup_order_status


def chat_and_forget(loop: PlainLoop, questions: list[str]) -> None:
    graph = loop.compile()
    for question in questions:
        state = graph.invoke({"messages": [HumanMessage(question)]})
        print(state["messages"][-1].text)


def chat_and_remember(loop: PlainLoop, questions: list[str]) -> None:
    graph = loop.compile(InMemorySaver())
    thread: RunnableConfig = {"configurable": {"thread_id": "chat-1"}}
    for question in questions:
        new = {"messages": [HumanMessage(question)]}
        print(graph.invoke(new, thread)["messages"][-1].text)


class LastThree(ManualLoop):
    def call_model(self, state: State) -> State:
        """The mistake: a cut can part a result from its call."""
        recent = state["messages"][-3:]
        return super().call_model({"messages": recent})


class LastTwoQuestions(ManualLoop):
    def call_model(self, state: State) -> State:
        """Cut at a question, so that calls keep their results."""
        history = state["messages"]
        asks = [i for i, m in enumerate(history) if m.type == "human"]
        start = min(asks[-2:])
        return super().call_model({"messages": history[start:]})


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    tools = [lookup_order_status, calculate_due_date]
    prompt = "An order in transit is followed up after seven days."
    loop = PlainLoop(model, tools, prompt)
    questions = [
        "Where is order ORD-1002?",
        "And when should I follow up on that order?",
    ]
    for chat in (chat_and_forget, chat_and_remember):
        print(f"\n{chat.__name__}")
        try:
            chat(loop, questions)
        except GraphRecursionError:
            print("Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
