from langchain_core.messages import HumanMessage


def chat(model, threads, thread_id, question) -> str:
    history = threads.setdefault(thread_id, [])
    history.append(HumanMessage(question))
    reply = model.invoke(history)
    threads[thread_id] = [history[-1], reply]
    return reply.content
