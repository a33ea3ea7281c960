from langchain_core.messages import HumanMessage


def chat(model, threads, thread_id, question) -> str:
    history = []  # TODO
    history.append(HumanMessage(question))
    reply = model.invoke(history)
    return reply.content
