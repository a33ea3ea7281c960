keeps_history:
  title:
    en: New messages go after the old ones
    ko: 새 메시지는 기존 메시지 뒤에 붙습니다
  run: |-
    merged = merge([question], [asks(weather_call), result])
    [message.type for message in merged]
  expect: '["human", "ai", "tool"]'
  advice:
    en: The model needs the whole history, as one flat list, oldest first.
    ko: 모델에는 대화 기록 전체가 필요합니다. 중첩 없는 리스트 하나에 오래된 것부터 담으세요.

new_list:
  title:
    en: The old list is left as it was
    ko: 기존 리스트는 그대로 둡니다
  run: |-
    old = [question]
    merge(old, [AIMessage("Sunny.")])
    len(old)
  expect: '1'
  advice:
    en: Earlier states may share that list. `extend` and `+=` change it in place; build a new one.
    ko: 이전 상태가 같은 리스트를 함께 쓰고 있을 수 있습니다. `extend`와 `+=`는 원본을 바꾸므로 새 리스트를 만드세요.

same_twice:
  title:
    en: The same words twice are two messages
    ko: 같은 말을 두 번 하면 메시지도 두 개입니다
  run: |-
    len(merge([HumanMessage("Yes")], [HumanMessage("Yes")]))
  expect: '2'
  advice:
    en: A user may well say "Yes" twice, and a tool may give the same result. Keep every message.
    ko: 사용자가 "네"라고 두 번 말할 수도, 도구가 같은 결과를 다시 줄 수도 있습니다. 메시지를 모두 남기세요.

to_tools:
  title:
    en: A call goes to the tool node
    ko: 호출이 있으면 도구 노드로 갑니다
  run: 'route({"messages": [question, asks(weather_call)]})'
  expect: '"tools"'
  advice:
    en: Look at the last message's `tool_calls`, and return the node's exact name.
    ko: 마지막 메시지의 `tool_calls`를 보고 노드 이름을 정확히 돌려주세요.

to_end:
  title:
    en: An answer ends the run
    ko: 답변이 오면 실행이 끝납니다
  run: 'route({"messages": [question, AIMessage("Sunny.")]})'
  expect: END
  advice:
    en: Every reply has `tool_calls`. In an answer it is an empty list, not `None`.
    ko: '`tool_calls`는 모든 응답에 있습니다. 답변일 때는 `None`이 아니라 빈 리스트입니다.'

latest_only:
  title:
    en: An earlier call does not count
    ko: 이미 지난 호출은 보지 않습니다
  run: |-
    route({"messages": [
        question, asks(weather_call), result,
        AIMessage("Sunny."),
    ]})
  expect: END
  advice:
    en: Old calls stay in the history. If they count, the loop never ends.
    ko: 지난 호출도 대화 기록에 남아 있습니다. 그것까지 보면 루프가 끝나지 않습니다.

text_and_call:
  title:
    en: Text beside a call still goes to the tools
    ko: 텍스트가 함께 와도 도구 노드로 갑니다
  run: |-
    reply = asks(weather_call, text="Let me check.")
    route({"messages": [question, reply]})
  expect: '"tools"'
  advice:
    en: Route on the calls, not on whether there is text.
    ko: 텍스트가 있는지가 아니라 호출이 있는지로 판단하세요.
