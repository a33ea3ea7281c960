title:
  en: Keep a history for each thread
  ko: 스레드마다 대화 기록 유지하기
task:
  en: |-
    `chat` forgets everything between questions. Do a checkpointer's job: keep each conversation's messages in the dict `threads`, under its `thread_id`.

    Send the model that thread's earlier questions and replies, then the new question. Return the reply's text.
  ko: |-
    지금 `chat`은 질문이 바뀔 때마다 모든 것을 잊습니다. 체크포인터가 하는 일을 직접 해 보세요. 대화마다 메시지를 딕셔너리 `threads`에 `thread_id`를 키로 보관합니다.

    모델에는 그 스레드의 이전 질문과 응답, 그리고 새 질문을 보냅니다. 돌려줄 값은 응답의 텍스트입니다.
hints:
- en: '`history = []` starts afresh on every call. The list has to live in `threads`.'
  ko: '`history = []`는 호출할 때마다 새로 시작합니다. 리스트가 `threads` 안에 있어야 합니다.'
- en: >-
    `threads.setdefault(thread_id, [])` returns the thread's list, and stores an empty one the first time.
  ko: '`threads.setdefault(thread_id, [])`는 그 스레드의 리스트를 돌려주고, 처음이면 빈 리스트를 만들어 넣습니다.'
- en: Append the reply too, or the model will not know what it said.
  ko: 응답도 추가하세요. 그러지 않으면 모델은 자기가 한 말을 모릅니다.
