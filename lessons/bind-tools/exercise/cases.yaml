text_only:
  title:
    en: A reply with only text
    ko: 텍스트만 있는 응답
  run: read_reply(AIMessage("Hello!"))
  expect: '{"calls": [], "answer": "Hello!"}'
  advice:
    en: >-
      Binding tools does not force a call. With no call, `tool_calls` is an empty list and the text is
      the answer.
    ko: 도구를 연결해도 모델이 꼭 호출하지는 않습니다. 호출이 없으면 `tool_calls`는 빈 리스트이고 텍스트가 곧 답변입니다.

one_call:
  title:
    en: A reply with one call
    ko: 호출이 하나 있는 응답
  run: |-
    read_reply(AIMessage("", tool_calls=[
        call("get_weather", "c1", town="Busan"),
    ]))["calls"]
  expect: '[("get_weather", {"town": "Busan"})]'
  advice:
    en: >-
      The request is in `reply.tool_calls`. Each call is a dict, so read it with `call["name"]` and `call["args"]`.
    ko: 요청은 `reply.tool_calls`에 있습니다. 각 호출은 딕셔너리이므로 `call["name"]`, `call["args"]`로 읽습니다.

two_calls:
  title:
    en: Two calls to the same tool
    ko: 같은 도구를 두 번 호출한 응답
  run: |-
    read_reply(AIMessage("", tool_calls=[
        call("get_weather", "c1", town="Busan"),
        call("get_weather", "c2", town="Jeju"),
    ]))["calls"]
  expect: |-
    [("get_weather", {"town": "Busan"}),
     ("get_weather", {"town": "Jeju"})]
  advice:
    en: One reply can hold several calls. Keep them all, in order.
    ko: 응답 하나에 호출이 여러 개 올 수 있습니다. 순서대로 모두 담으세요.

text_and_call:
  title:
    en: Text beside a call
    ko: 텍스트와 호출이 함께 온 응답
  run: |-
    read_reply(AIMessage("Let me check.", tool_calls=[
        call("get_weather", "c1", town="Busan"),
    ]))
  expect: |-
    {"calls": [("get_weather", {"town": "Busan"})],
     "answer": None}
  advice:
    en: >-
      Text does not mean that the model has finished. While a call is waiting, there is no answer yet.
    ko: 텍스트가 있다고 모델이 일을 끝낸 것은 아닙니다. 처리할 호출이 남아 있으면 아직 답변이 아닙니다.

no_answer_yet:
  title:
    en: A call with no text
    ko: 텍스트 없이 호출만 온 응답
  run: |-
    read_reply(AIMessage("", tool_calls=[
        call("get_weather", "c1", town="Busan"),
    ]))["answer"]
  expect: None
  advice:
    en: An empty string would show as a blank answer. Return `None` while a call is waiting.
    ko: 빈 문자열은 화면에 빈 답변으로 나옵니다. 호출이 남아 있으면 `None`을 돌려주세요.
