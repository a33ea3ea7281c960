from langchain_core.messages import AIMessage


def read_reply(reply: AIMessage) -> dict:
    calls = []
    for call in reply.tool_calls:
        calls.append((call["name"], call["args"]))
    answer = None if calls else reply.content
    return {"calls": calls, "answer": answer}
