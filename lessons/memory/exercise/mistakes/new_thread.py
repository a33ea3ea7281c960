from langchain_core.messages import HumanMessage


def chat(model, threads, thread_id, question) -> str:
    history = threads[thread_id]
    history.append(HumanMessage(question))
    reply = model.invoke(history)
    history.append(reply)
    return reply.content
