from langchain_core.messages import HumanMessage


def chat(model, threads, thread_id, question) -> str:
    history = threads.setdefault(thread_id, [])
    if HumanMessage(question) not in history:
        history.append(HumanMessage(question))
    reply = model.invoke(history)
    history.append(reply)
    return reply.content
