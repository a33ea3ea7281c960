from langchain_core.messages import AIMessage


def read_reply(reply: AIMessage) -> dict:
    calls = []
    # TODO
    answer = reply.content
    return {"calls": calls, "answer": answer}
