from langchain.agents import create_agent
from langchain_openai import ChatOpenAI


def count_stock(item: str) -> str:
    """Count the units of an item in stock."""
    return f"{item}: 42 units"


agent = create_agent(ChatOpenAI(model="gpt-5-mini"), [count_stock])


def ask(question: str) -> str:
    return agent.invoke({"messages": question})["messages"][-1].text


if __name__ == "__main__":
    print(ask("How many lamps are in stock?"))
