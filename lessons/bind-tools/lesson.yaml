order: 30
part: 1
minutes: 9
title: {en: Bind tools, ko: 모델에 도구 알려 주기}
summary:
  en: bind_tools adds one field to the request. A call comes back, and nothing runs.
  ko: bind_tools는 요청에 필드 하나를 더할 뿐입니다. 호출이 돌아와도 실행되는 것은 없습니다.
questions:
  after-invoke:
    ask:
      en: The model decides to use the tool. What is in `reply.text`?
      ko: 모델이 도구를 쓰기로 했습니다. `reply.text`에는 무엇이 들어 있을까요?
    choices:
      status:
        text: {en: The order's status, ko: 조회한 주문 상태}
        why:
          en: That would need the function to run, and tools run stayed at 0.
          ko: 그러려면 함수가 실행되어야 하는데 실행된 도구는 0 그대로입니다.
      empty:
        text: {en: An empty string, ko: 아무것도 없는 빈 문자열}
        right: true
        why:
          en: This reply holds only a call, and that is in `reply.tool_calls`.
          ko: 이 응답에는 호출만 있고, 호출은 `reply.tool_calls`에 담깁니다.
      json:
        text: {en: "The call, written as JSON", ko: JSON으로 적은 도구 호출}
        why:
          en: The call has a field of its own, so you never have to dig it out of the text.
          ko: 호출은 별도의 필드로 옵니다. 텍스트에서 찾아낼 필요가 없습니다.
  is-it-final:
    ask:
      en: How should your code tell that the model is waiting for a tool?
      ko: 모델이 도구 결과를 기다리는 중인지 알려면 코드에서 무엇을 봐야 할까요?
    choices:
      text:
        text: {en: "`reply.text` is an empty string", ko: "`reply.text`가 빈 문자열로 왔는지"}
        why:
          en: You would take "Let me check both." for the answer and drop two calls.
          ko: 확인해 보겠다는 말을 답변으로 착각하고 호출 두 개를 놓치게 됩니다.
      bound:
        text: {en: The request had a `tools` field in it, ko: 내가 보낸 요청에 `tools` 필드가 들어 있었는지}
        why:
          en: Tools are an offer. The model had one and still asked for the order ID instead.
          ko: 도구는 선택지일 뿐입니다. 도구가 있어도 주문 번호부터 되묻는 응답을 보았습니다.
      calls:
        text: {en: "`reply.tool_calls` is not empty", ko: "`reply.tool_calls`에 항목이 있는지"}
        right: true
        why:
          en: The list holds everything that it asked for. This works whether or not text came with it.
          ko: 이 리스트가 곧 모델의 요청입니다. 텍스트가 함께 왔든 아니든 통합니다.
  lost-binding:
    ask:
      en: You write `model.bind_tools(tools)` on one line and `model.invoke(question)` on the next. No call ever comes. Why?
      ko: 한 줄에 `model.bind_tools(tools)`를, 다음 줄에 `model.invoke(question)`을 썼더니 호출이 전혀 오지 않습니다. 왜일까요?
    choices:
      ran:
        text: {en: LangChain already ran them, ko: LangChain이 이미 실행해 버려서}
        why:
          en: Neither line runs a tool. Tools run stayed at 0 all through this lesson.
          ko: 두 줄 모두 도구를 실행하지 않습니다. 이 레슨 내내 실행된 도구는 0이었습니다.
      dropped:
        text: {en: The model with the tools was thrown away, ko: 도구를 붙인 모델을 쓰지 않아서}
        right: true
        why:
          en: "`bind_tools` returns a new object. The old one still sends requests with no `tools` field."
          ko: "`bind_tools`는 새 객체를 돌려줍니다. 원래 모델의 요청에는 여전히 `tools` 필드가 없습니다."
      choice:
        text: {en: Calls need `tool_choice` to be set, ko: 호출을 받으려면 `tool_choice`가 필요해서}
        why:
          en: The first run on this page got a call without it.
          ko: 이 페이지의 첫 실행에서는 그것 없이도 호출이 왔습니다.
