title:
  en: Send results in each format
  ko: 형식에 맞게 결과 보내기
task:
  en: |-
    `results` holds a `(call_id, text)` pair for each call of one reply. Return the items to add to the history. Chat Completions is done for you.
    - `"responses"`: for each result, a dict with `type`, `call_id` and `output`.
    - `"anthropic"`: one `user` message, whose `content` lists a dict with `type`, `tool_use_id` and `content` for each result.
  ko: |-
    `results`에는 한 응답의 호출마다 `(call_id, text)` 쌍이 들어 있습니다. 대화 기록에 더할 항목을 돌려주세요. Chat Completions는 미리 써 두었습니다.
    - `"responses"`: 결과마다 `type`, `call_id`, `output`이 든 딕셔너리.
    - `"anthropic"`: `user` 메시지 하나. 그 `content`는 결과마다 `type`, `tool_use_id`, `content`가 든 딕셔너리의 리스트.
hints:
- en: The two types are `"function_call_output"` and `"tool_result"`.
  ko: 두 `type` 값은 `"function_call_output"`과 `"tool_result"`입니다.
- en: 'For Anthropic, build the list of blocks first. Then return `[{"role": "user", "content": blocks}]`.'
  ko: 'Anthropic은 블록 리스트를 먼저 만든 뒤 `[{"role": "user", "content": blocks}]`를 돌려주세요.'
