from langchain_core.messages import HumanMessage, ToolMessage


def continue_from(history, model, tools):
    reply = model.invoke(history)
    results = [
        ToolMessage(content=tools[c["name"]].invoke(c["args"]), tool_call_id=c["id"])
        for c in reply.tool_calls
    ]
    history = [*history, reply, *results]
    return continue_from(history, model, tools) if results else history


def run_agent(model, tools, question):
    return continue_from([HumanMessage(content=question)], model, tools)
