title:
  en: Write the reducer and the route
  ko: 리듀서와 라우팅 함수 작성하기
task:
  en: |-
    Two small functions turn the nodes into a loop.

    - `merge` is the reducer. It returns a new list: the `old` messages, then the `new` ones.
    - `route` runs after the model node. It returns `"tools"` if the latest message asks for a tool, and `END` if not.
  ko: |-
    작은 함수 두 개가 노드들을 루프로 이어 줍니다.

    - `merge`는 리듀서입니다. `old` 메시지 뒤에 `new` 메시지를 이은 새 리스트를 돌려줍니다.
    - `route`는 모델 노드 다음에 실행됩니다. 마지막 메시지가 도구를 요청하면 `"tools"`를, 아니면 `END`를 돌려줍니다.
hints:
- en: >-
    `return new` is what a graph does with no reducer: each node erases the history. `+` joins two lists
    into a new one.
  ko: '`return new`는 리듀서가 없는 그래프의 동작입니다. 노드마다 대화 기록을 지워 버립니다. `+`는 두 리스트를 이어 새 리스트를 만듭니다.'
- en: The latest message is `state["messages"][-1]`.
  ko: 마지막 메시지는 `state["messages"][-1]`입니다.
- en: >-
    Its `tool_calls` is an empty list when the model has answered, and an empty list counts as false.
  ko: 모델이 답변을 마쳤다면 그 메시지의 `tool_calls`는 빈 리스트이고, 빈 리스트는 거짓으로 취급됩니다.
