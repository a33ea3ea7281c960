from langchain_core.messages import AIMessage


def read_reply(reply: AIMessage) -> dict:
    call = reply.tool_calls[0]
    calls = [(call["name"], call["args"])]
    answer = None if calls else reply.content
    return {"calls": calls, "answer": answer}
