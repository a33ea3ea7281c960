title:
  en: Clear old results
  ko: 오래된 결과 비우기
task:
  en: |-
    Each message is a dict with `role` and `content`. A result has the role `"tool"`, and a `tool_call_id`.

    Return the messages to send. The last `keep` results stay whole, and each earlier one has `"[cleared]"` as its content. Leave `history` itself as it was.
  ko: |-
    메시지는 `role`과 `content`가 든 딕셔너리입니다. 결과 메시지는 역할이 `"tool"`이고 `tool_call_id`가 있습니다.

    모델에 보낼 메시지를 돌려주세요. 마지막 `keep`개의 결과는 그대로 두고, 그보다 앞선 결과는 내용을 `"[cleared]"`로 바꿉니다. `history` 자체는 바꾸지 마세요.
hints:
- en: Count the results first. That number minus `keep` is how many to clear, from the front.
  ko: 먼저 결과가 몇 개인지 세세요. 거기서 `keep`을 뺀 수만큼 앞에서부터 비우면 됩니다.
- en: '`{**message, "content": "[cleared]"}` makes a changed copy, which keeps the ID.'
  ko: '`{**message, "content": "[cleared]"}`는 ID는 그대로 두고 내용만 바꾼 사본을 만듭니다.'
