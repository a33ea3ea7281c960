from langchain_core.messages import AIMessage, HumanMessage


def chat(model, threads, thread_id, question):
    request = (*threads.get(thread_id, ()), HumanMessage(content=question))
    answer = model.invoke(list(request)).text
    threads[thread_id] = (*request, AIMessage(answer))
    return answer
