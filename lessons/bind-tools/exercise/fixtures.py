from langchain_core.messages import AIMessage


def call(name, id, **args):
    return {"name": name, "args": args, "id": id, "type": "tool_call"}
