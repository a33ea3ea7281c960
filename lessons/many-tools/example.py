"""Many tools: the tokens of all forty, and of a few found by search."""

import os
from dataclasses import replace
from typing import Any, Literal

from langchain.agents.middleware import ClearToolUsesEdit
from langchain_core.messages import (
    HumanMessage,
    SystemMessage,
    trim_messages,
)
from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool, tool
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState

from toolcall_lab.loops.approval import safe
from toolcall_lab.loops.plain import PlainLoop, whole

TEAMS = {
    "shipping": ("order", "parcel"),
    "billing": ("invoice", "payment"),
    "returns": ("refund", "repair"),
    "support": ("ticket", "review"),
}
# Sample data: every tool of one kind gives the same answer.
FACTS = {
    "status": "open",
    "amount": "58.00 USD",
    "deadline": "2026-03-16",
    "owner": "staff-07",
    "history": ", ".join(f"2026-02-{d:02} 09:00" for d in range(1, 29)),
}


def reader(record: str, fact: str) -> BaseTool:
    def read(order_id: str) -> str:
        return f"{order_id} {record}.{fact}: {FACTS[fact]}"

    about = f"Get the {fact} of the {record} for an ID like ORD-1001."
    return tool(f"get_{record}_{fact}", description=about)(read)


GROUPS = {
    team: [reader(record, fact) for record in records for fact in FACTS]
    for team, records in TEAMS.items()
}
FORTY = [each for group in GROUPS.values() for each in group]


def results_of(name: str, state: MessagesState) -> list[str]:
    results = [m for m in state["messages"] if m.type == "tool"]
    return [m.text for m in results if m.name == name]


class Choosing(PlainLoop):
    def agent(self, state: MessagesState) -> PlainLoop:
        """Whose prompt and tools take the next step."""
        return self

    def call_model(self, state: MessagesState) -> Any:
        return PlainLoop.call_model(self.agent(state), state)

    def run_tools(self, state: MessagesState) -> Any:
        return PlainLoop.run_tools(self.agent(state), state)

    def only(self, *names: str) -> list[BaseTool]:
        return [each for each in self.tools if each.name in names]


@tool
def find_tools(words: str) -> str:
    """Find more tools by English keywords."""
    wanted = set(words.lower().split())
    score = {
        each.name: len(wanted & {*each.name.split("_")})
        for each in FORTY
    }
    best = sorted(score, key=lambda n: -score[n])[:3]
    return " ".join(n for n in best if score[n])


class Searching(Choosing):
    def agent(self, state: MessagesState) -> PlainLoop:
        found = " ".join(results_of("find_tools", state))
        few = self.only("find_tools", *found.split())
        return replace(self, tools=few)


@tool
def transfer(
    team: Literal["shipping", "billing", "returns", "support"],
) -> str:
    """Hand the conversation over to a team."""
    return team


def prompt_for(team: str) -> str:
    given = ensure_config()["configurable"]
    text = given.get("team_prompt", "You are the {} team. Use tools.")
    return str(text).format(team)


class Handoff(Choosing):
    def agent(self, state: MessagesState) -> PlainLoop:
        for team in results_of("transfer", state):
            if team in GROUPS:
                names = [t.name for t in GROUPS[team]]
                return PlainLoop(
                    self.model,
                    self.only(*names),
                    prompt_for(team),
                )
        return replace(self, tools=self.only("transfer"))


class Clearing(PlainLoop):
    def call_model(self, state: MessagesState) -> Any:
        sent = list(state["messages"])  # A copy.
        edit = ClearToolUsesEdit(trigger=0, keep=2)
        edit.apply(sent, count_tokens=len)
        return super().call_model({"messages": sent})


class Trimming(PlainLoop):
    def call_model(self, state: MessagesState) -> Any:
        """At most seven messages, cut at a question."""
        recent: Any = trim_messages(
            state["messages"],
            max_tokens=7,
            token_counter=len,
            start_on="human",
        )
        return super().call_model({"messages": recent})


class Withdrawing(PlainLoop):
    def call_model(self, state: MessagesState) -> Any:
        left = [t for t in self.tools if not results_of(t.name, state)]
        return PlainLoop.call_model(replace(self, tools=left), state)


class OneAtATime(PlainLoop):
    def call_model(self, state: MessagesState) -> Any:
        model = self.model.bind_tools(
            self.tools, parallel_tool_calls=False
        )
        system = SystemMessage(self.system_prompt)
        reply = model.invoke([system, *state["messages"]])
        return {"messages": [whole(reply)]}


for read_only in (*FORTY, find_tools, transfer):
    safe(read_only)


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    question = HumanMessage("How much is the invoice for ORD-1002?")
    for loop in (
        PlainLoop(model, FORTY, "Use tools."),
        Searching(model, [find_tools, *FORTY], "Find a tool first."),
    ):
        print(f"\n{type(loop).__name__}")
        try:
            state = loop.compile().invoke({"messages": [question]})
        except GraphRecursionError:
            print("Stopped without an answer: too many steps.")
            continue
        for reply in (m for m in state["messages"] if m.type == "ai"):
            print(reply.usage_metadata, reply.text)


if __name__ == "__main__":
    main()
