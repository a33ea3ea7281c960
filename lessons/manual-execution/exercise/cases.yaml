result:
  title:
    en: One call gives one result
    ko: 호출 하나에 결과 하나
  run: |-
    reply = asks(call("get_weather", "c1", town="Busan"))
    [m.content for m in run_calls(reply, tools)]
  expect: '["sunny"]'
  advice:
    en: Run the tool, and wrap what it returns in a `ToolMessage`.
    ko: 도구를 실행하고, 돌려받은 값을 `ToolMessage`에 담으세요.

call_id:
  title:
    en: The result carries the call's ID
    ko: 결과에 호출 ID가 담깁니다
  run: |-
    reply = asks(call("get_weather", "c7", town="Busan"))
    [m.tool_call_id for m in run_calls(reply, tools)]
  expect: '["c7"]'
  advice:
    en: >-
      The server pairs a result with its call by ID, not by the tool's name. Any other value gets a 400.
    ko: 서버는 도구 이름이 아니라 ID로 결과와 호출을 짝짓습니다. 다른 값을 넣으면 400 오류가 납니다.

every_call:
  title:
    en: Two calls to one tool get two results
    ko: 같은 도구를 두 번 호출하면 결과도 두 개
  run: |-
    results = run_calls(asks(
        call("get_weather", "c1", town="Busan"),
        call("get_weather", "c2", town="Jeju"),
    ), tools)
    sorted((m.tool_call_id, m.content) for m in results)
  expect: '[("c1", "sunny"), ("c2", "windy")]'
  advice:
    en: Every call needs its own result. Is `return` inside the loop, or `append` outside it?
    ko: 호출마다 결과가 하나씩 필요합니다. `return`이 루프 안에 있거나 `append`가 루프 밖에 있지 않나요?

by_name:
  title:
    en: The name chooses the tool
    ko: 이름으로 도구를 고릅니다
  run: |-
    reply = asks(
        call("calculate_due_date", "c1", days_after=7))
    [m.content for m in run_calls(reply, tools)]
  expect: '["March 8"]'
  advice:
    en: The model may ask for any tool. Look it up by the name in the call.
    ko: 모델은 어느 도구든 요청할 수 있습니다. 호출에 적힌 이름으로 찾으세요.

once:
  title:
    en: Each call runs once
    ko: 호출은 한 번만 실행됩니다
  run: |-
    reply = asks(call("get_weather", "c1", town="Busan"))
    run_calls(reply, tools)
    len(ran)
  expect: '1'
  advice:
    en: A tool may charge a card or book a room. Run it once and keep the result in a variable.
    ko: 도구는 결제나 예약을 할 수도 있습니다. 한 번만 실행하고 결과를 변수에 담아 쓰세요.

no_calls:
  title:
    en: No calls, no results
    ko: 호출이 없으면 결과도 없습니다
  run: run_calls(AIMessage("Hello!"), tools)
  expect: '[]'
  advice:
    en: A reply with no calls should give an empty list.
    ko: 호출이 없는 응답에는 빈 리스트를 돌려주세요.
