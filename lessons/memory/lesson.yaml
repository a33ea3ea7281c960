order: 110
part: 2
minutes: 9
title: {en: Memory, ko: 대화 기억하기}
summary:
  en: The application remembers, not the model. It sends the history again each time.
  ko: 기억하는 쪽은 모델이 아니라 애플리케이션입니다. 대화 기록을 매번 다시 보냅니다.
questions:
  that-order:
    ask:
      en: What does the model know about “that order”?
      ko: 모델은 “그 주문”에 대해 무엇을 알고 있을까요?
    choices:
      graph:
        text: {en: "Its status, since the graph keeps its state", ko: 그래프에 상태가 남아 있어 배송 상태를 압니다}
        why:
          en: The state lasts for one `invoke`. The next one starts with only what you pass in.
          ko: 상태는 `invoke` 한 번 동안만 유지됩니다. 다음 `invoke`는 넘겨준 입력만으로 시작합니다.
      nothing:
        text: {en: "Nothing, since this request starts afresh", ko: 요청이 새로 시작되므로 아무것도 모릅니다}
        right: true
        why:
          en: The model knows what is in the request, and the first exchange is not in it.
          ko: 모델은 요청에 든 것만 압니다. 앞서 주고받은 내용은 이 요청에 없습니다.
      server:
        text: {en: "Its ID, since the server keeps the chat", ko: 서버가 대화를 보관하므로 주문 번호를 압니다}
        why:
          en: A Chat Completions server treats each request by itself, even with the same key.
          ko: Chat Completions 서버는 키가 같아도 요청을 하나하나 따로 처리합니다.
  what-is-sent:
    ask:
      en: With a checkpointer, what is sent to the model along with the second question?
      ko: 체크포인터를 달면 두 번째 질문과 함께 무엇이 모델에 전달될까요?
    choices:
      visible:
        text: {en: The first question and its answer, ko: 첫 질문과 그에 대한 답변}
        why:
          en: That is all a user sees, but the state also holds the call and its result.
          ko: 사용자에게 보이는 것은 그 둘이지만 상태에는 호출과 결과도 들어 있습니다.
      summary:
        text: {en: A short summary of the chat, ko: 지금까지의 대화를 간추린 짧은 요약문}
        why:
          en: A checkpointer stores messages as they are. A summary would take code of your own, and a model call.
          ko: 체크포인터는 메시지를 그대로 저장합니다. 요약하려면 별도의 코드와 모델 호출이 필요합니다.
      thread:
        text: {en: "The `thread_id`, for the server to look up", ko: "서버가 대화를 찾을 수 있는 `thread_id`"}
        why:
          en: The `thread_id` is not in the request. Only your checkpointer uses it.
          ko: "`thread_id`는 요청에 들어가지 않습니다. 내 체크포인터만 쓰는 값입니다."
      all:
        text: {en: "Every message so far, tool results included", ko: 도구 결과를 포함한 이전 메시지 전부}
        right: true
        why:
          en: The question, the call, the result and the answer are all sent again.
          ko: 질문, 호출, 결과, 답변을 모두 다시 보냅니다.
  one-thread:
    ask:
      en: Your web app passes `thread_id="chat-1"` for every visitor. What happens?
      ko: 웹 앱이 모든 방문자에게 `thread_id="chat-1"`을 씁니다. 어떻게 될까요?
    choices:
      apart:
        text: {en: LangGraph keeps them apart by browser, ko: LangGraph가 브라우저별로 나눠 줍니다}
        why:
          en: It knows nothing of browsers or users. The `thread_id` is all that it goes by.
          ko: LangGraph는 브라우저도 사용자도 모릅니다. `thread_id`만 보고 구별합니다.
      replaced:
        text: {en: Each new visitor erases the last one's chat, ko: 새 방문자가 오면 앞사람의 대화가 지워집니다}
        why:
          en: The reducer appends. The new question joins the old messages.
          ko: 리듀서는 덧붙이기만 합니다. 새 질문은 이전 메시지 뒤에 이어집니다.
      shared:
        text: {en: All visitors share one history, ko: 모든 방문자가 대화 기록 하나를 함께 쓰게 됩니다}
        right: true
        why:
          en: One customer's orders are sent along with the next one's question. Give each chat its own ID.
          ko: 앞 고객의 주문 내용이 다음 고객의 질문과 함께 전달됩니다. 대화마다 ID를 따로 만드세요.
