"""Both loops as tutorials show them: here to be broken, not copied."""

from langchain.agents import create_agent
from langchain_core.messages import SystemMessage
from langgraph.types import Checkpointer

from toolcall_lab.loops.guards import last_reply
from toolcall_lab.loops.manual import Graph, ManualLoop, State
from toolcall_lab.loops.prebuilt import PrebuiltAgent


class BareManualLoop(ManualLoop):
    def call_model(self, state: State) -> State:
        model = self.model.bind_tools(self.tools)
        system = SystemMessage(self.system_prompt)
        return {"messages": [model.invoke([system, *state["messages"]])]}

    def run_tools(self, state: State) -> State:
        tools = {tool.name: tool for tool in self.tools}
        calls = last_reply(state["messages"]).tool_calls
        return {
            "messages": [tools[call["name"]].invoke(call) for call in calls]
        }


class BareAgent(PrebuiltAgent):
    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        return create_agent(
            self.model,
            self.tools,
            system_prompt=self.system_prompt,
            checkpointer=checkpointer,
        )
