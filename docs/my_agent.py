from langchain.agents import create_agent
from langchain_openai import ChatOpenAI


def count_stock(item: str) -> str:
    """Count the units of an item in stock."""
    return f"{item}: 42 units"


agent = create_agent(ChatOpenAI(model="gpt-5-mini"), [count_stock])
print(agent.invoke({"messages": "How many lamps are in stock?"})["messages"][-1].text)
