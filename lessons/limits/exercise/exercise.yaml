title:
  en: Write a stop rule
  ko: 멈춤 규칙 작성하기
task:
  en: |-
    The loop calls `ending` after each reply, so the last message is always the model's. Return:

    - `"answered"` if that reply has no tool calls.
    - `"limit"` if it wants more, but the model has already replied `max_replies` times or more.
    - `None` to go on.
  ko: |-
    루프는 응답을 받을 때마다 `ending`을 호출하므로 마지막 메시지는 항상 모델의 응답입니다. 다음 값을 돌려주세요.

    - 그 응답에 도구 호출이 없으면 `"answered"`.
    - 호출이 있지만 모델이 이미 `max_replies`번 이상 응답했다면 `"limit"`.
    - 계속 진행하려면 `None`.
hints:
- en: The history also holds the question and the tools' results. Only an `AIMessage` is a reply.
  ko: 대화 기록에는 질문과 도구 결과도 들어 있습니다. 응답은 `AIMessage`뿐입니다.
- en: '`sum(isinstance(m, AIMessage) for m in messages)` counts the replies.'
  ko: '`sum(isinstance(m, AIMessage) for m in messages)`로 응답 수를 셀 수 있습니다.'
- en: Check for an answer first, then compare the count with `>=`.
  ko: 답변인지 먼저 확인하고, 그다음 응답 수를 `>=`로 비교하세요.
