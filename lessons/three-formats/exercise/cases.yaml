chat:
  title:
    en: Chat Completions still works
    ko: Chat Completions는 그대로 동작합니다
  run: to_history(one, "chat")
  expect: '[{"role": "tool", "tool_call_id": "c1", "content": "sunny"}]'
  advice:
    en: Keep the starting code for this format.
    ko: 이 형식에는 시작 코드를 그대로 쓰세요.

responses:
  title:
    en: Responses takes one item for each result
    ko: Responses는 결과마다 항목 하나를 받습니다
  run: to_history(two, "responses")
  expect: |-
    [{"type": "function_call_output", "call_id": "c1", "output": "sunny"},
     {"type": "function_call_output", "call_id": "c2", "output": "windy"}]
  advice:
    en: It has a `type` and no `role`, and the text goes in `output`.
    ko: '`role` 없이 `type`을 쓰고 텍스트는 `output`에 넣습니다.'

anthropic:
  title:
    en: Anthropic takes a result from the user
    ko: Anthropic은 결과를 user 메시지로 받습니다
  run: to_history(one, "anthropic")
  expect: |-
    [{"role": "user", "content": [
      {"type": "tool_result", "tool_use_id": "c1", "content": "sunny"}]}]
  advice:
    en: The result is a block inside a `user` message.
    ko: 결과는 `user` 메시지 안의 블록입니다.

together:
  title:
    en: Two results share one message
    ko: 결과 둘은 메시지 하나에 담습니다
  run: |-
    [[block["tool_use_id"] for block in m["content"]]
     for m in to_history(two, "anthropic")]
  expect: '[["c1", "c2"]]'
  advice:
    en: All the results of one reply belong in the next message.
    ko: 한 응답의 결과는 모두 바로 다음 메시지에 들어가야 합니다.
