"""Tool errors: one empty string for all, and a result for each."""

import os

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI

from toolcall_lab.loops.limits import Budget, LimitReached
from toolcall_lab.loops.manual import ManualLoop, State
from tools.calculate_due_date import calculate_due_date
from tools.context import ToolContext
from tools.get_weather import get_weather
from tools.lookup_order_status import lookup_order_status


class SilentLoop(ManualLoop):
    def run_tools(self, state: State) -> State:
        """The mistake: every error becomes an empty string."""
        update = super().run_tools(state)
        for result in update["messages"]:
            if result.type == "tool" and result.status == "error":
                result.content = ""
        return update


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    tools = [get_weather, lookup_order_status, calculate_due_date]
    prompt = "State nothing that the tool results do not hold."
    question = "Where is ORD-9999, and what is the weather in Namhae?"
    outage: RunnableConfig = {
        "configurable": {"tool_context": ToolContext(weather="down")}
    }
    for loop in (SilentLoop, ManualLoop):
        print(f"\n{loop.__name__}")
        graph = loop(model, tools, prompt, Budget()).compile()
        start = {"messages": [HumanMessage(question)]}
        try:
            for message in graph.invoke(start, outage)["messages"]:
                print(f"  {message.type}: {message.text!r}")
        except LimitReached as stop:
            print(f"  {stop}")


if __name__ == "__main__":
    main()
