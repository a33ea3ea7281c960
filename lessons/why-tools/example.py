"""Why tools: the same question without a tool, and with one."""

import os
from dataclasses import replace

from langchain_core.messages import AnyMessage, HumanMessage
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Checkpointer

from toolcall_lab.loops.manual import Graph, ManualLoop, State
from toolcall_lab.loops.plain import run_listed, whole
from tools.errors import NotFound
from tools.pocket import lookup_order_status


class FixedChain(ManualLoop):
    def search(self, state: State) -> State:
        """Search first, every time. The model has no say."""
        question = state["messages"][-1].text
        try:
            found = self.tools[0].invoke({"query": question})
        except NotFound as nothing:
            found = str(nothing)
        return {"messages": [HumanMessage(f"[FAQ] {found}")]}

    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        graph = StateGraph(State)
        graph.add_node("search", self.search)
        graph.add_node("model", replace(self, tools=[]).call_model)
        graph.add_edge(START, "search")
        graph.add_edge("search", "model")
        graph.add_edge("model", END)
        return graph.compile(checkpointer)


def ask_with_a_tool(model: ChatOpenAI, question: str) -> str:
    messages: list[AnyMessage] = [HumanMessage(question)]
    # 1. Send the question and the tool's definition.
    tools = [lookup_order_status]
    model_with_tool = model.bind_tools(tools)
    # 2. The model asks for the tool, and stops.
    reply = whole(model_with_tool.invoke(messages))
    if not reply.tool_calls:
        return reply.text
    # 3. Your code runs the function, if it is on your list.
    results = [run_listed(call, tools) for call in reply.tool_calls]
    # 4. Send the results back. 5. The model answers.
    return model_with_tool.invoke([*messages, reply, *results]).text


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    question = "Where is order ORD-1002?"
    print("With no tool:", model.invoke(question).text)
    print("With a tool: ", ask_with_a_tool(model, question))


if __name__ == "__main__":
    main()
