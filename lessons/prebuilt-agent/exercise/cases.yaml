no_tool_needed:
  title:
    en: The model answers at once
    ko: 모델이 바로 답변합니다
  run: |-
    model = ScriptedModel(AIMessage("Hello!"))
    types(run_agent(model, tools, "Hi"))
  expect: '["human", "ai"]'
  advice:
    en: A reply with no calls ends the loop, and it belongs in the list that you return.
    ko: 호출 없는 응답이 오면 루프가 끝납니다. 그 응답도 돌려줄 리스트에 들어가야 합니다.

one_round:
  title:
    en: A call, its result, then the answer
    ko: 호출, 결과, 그리고 답변
  run: |-
    model = ScriptedModel(asks(busan), AIMessage("Sunny."))
    types(run_agent(model, tools, "Weather?"))
  expect: '["human", "ai", "tool", "ai"]'
  advice:
    en: >-
      Append the reply, then a `ToolMessage` for its call, then ask the model again. Only the model writes
      the answer.
    ko: 응답을 추가하고, 그 호출의 `ToolMessage`를 추가한 뒤 모델에 다시 물으세요. 답변은 모델만 쓸 수 있습니다.

whole_history:
  title:
    en: The model gets the whole history
    ko: 모델은 대화 기록 전체를 받습니다
  run: |-
    model = ScriptedModel(asks(busan), AIMessage("Sunny."))
    run_agent(model, tools, "Weather?")
    types(model.last_request)
  expect: '["human", "ai", "tool"]'
  advice:
    en: The model remembers nothing between requests. Send every message each time.
    ko: 모델은 이전 요청을 기억하지 못합니다. 매번 메시지 전체를 보내세요.

two_calls:
  title:
    en: Two calls in one reply
    ko: 응답 하나에 호출 두 개
  run: |-
    model = ScriptedModel(
        asks(busan, jeju), AIMessage("Both sunny."))
    types(run_agent(model, tools, "Weather?"))
  expect: '["human", "ai", "tool", "tool", "ai"]'
  advice:
    en: Answer every call before you ask the model again, or the server refuses the request.
    ko: 모델에 다시 묻기 전에 모든 호출에 결과를 붙이세요. 하나라도 빠지면 서버가 요청을 거부합니다.

two_rounds:
  title:
    en: The model asks again after a result
    ko: 결과를 본 모델이 또 요청합니다
  run: |-
    model = ScriptedModel(
        asks(busan), asks(jeju, text="One more."),
        AIMessage("Both sunny."))
    types(run_agent(model, tools, "Weather?"))
  expect: '["human", "ai", "tool", "ai", "tool", "ai"]'
  advice:
    en: One round is not always enough. Repeat until a reply has no calls, whatever its text says.
    ko: 한 차례로 끝나지 않을 수도 있습니다. 텍스트와 상관없이, 호출 없는 응답이 올 때까지 반복하세요.
