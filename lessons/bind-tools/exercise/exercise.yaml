title:
  en: Read a reply
  ko: 응답 읽기
task:
  en: |-
    A reply can hold text, tool calls or both. Finish `read_reply` so that it returns:

    - `"calls"`: a `(name, args)` pair for every call, in order.
    - `"answer"`: the text, or `None` if the model is still waiting for a tool.

    Each item of `reply.tool_calls` is a dict with `"name"`, `"args"` and `"id"`.
  ko: |-
    응답에는 텍스트나 도구 호출, 또는 둘 다 들어 있을 수 있습니다. `read_reply`가 다음 값을 돌려주도록 완성하세요.

    - `"calls"`: 호출마다 `(name, args)` 쌍 하나씩, 순서대로.
    - `"answer"`: 응답의 텍스트. 모델이 아직 도구 결과를 기다리는 중이면 `None`.

    `reply.tool_calls`의 각 항목은 `"name"`, `"args"`, `"id"`가 든 딕셔너리입니다.
hints:
- en: '`reply.tool_calls` is always a list. It is empty when the model asked for nothing.'
  ko: '`reply.tool_calls`는 항상 리스트입니다. 모델이 아무것도 요청하지 않았으면 비어 있습니다.'
- en: Loop over it and append `(call["name"], call["args"])` to `calls`.
  ko: 리스트를 돌면서 `(call["name"], call["args"])`를 `calls`에 추가하세요.
- en: >-
    "Let me check" beside a call is not an answer. Decide by whether `calls` is empty, not by whether
    there is text.
  ko: 호출과 함께 온 "확인해 볼게요"는 답변이 아닙니다. 텍스트가 있는지가 아니라 `calls`가 비었는지로 판단하세요.
