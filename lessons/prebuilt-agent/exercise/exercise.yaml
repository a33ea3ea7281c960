title:
  en: Write the loop that create_agent runs
  ko: create_agent가 대신 돌려 주는 루프 작성하기
task:
  en: |-
    `run_agent` stops after one reply. Make it go on: run the calls in each reply and ask the model again, until a reply has no calls. Return all the messages.

    `tools[call["name"]].invoke(call)`, given the whole call, returns a ready `ToolMessage`.
  ko: |-
    지금 `run_agent`는 응답을 한 번 받고 멈춥니다. 호출 없는 응답이 올 때까지, 응답에 든 호출을 실행하고 모델에 다시 묻도록 고치세요. 마지막에는 메시지 전체를 돌려줍니다.

    `tools[call["name"]].invoke(call)`처럼 호출을 통째로 넘기면 완성된 `ToolMessage`가 나옵니다.
hints:
- en: You cannot know how many rounds the model needs, so put the model call inside `while True:`.
  ko: 모델이 몇 번이나 도구를 요청할지는 알 수 없습니다. 모델 호출을 `while True:` 안에 넣으세요.
- en: After appending the reply, `return messages` if `reply.tool_calls` is empty.
  ko: 응답을 추가한 뒤, `reply.tool_calls`가 비어 있으면 `return messages`로 끝내세요.
- en: >-
    Otherwise loop over `reply.tool_calls` and append each result to `messages`. The next round sends
    them to the model.
  ko: 비어 있지 않으면 `reply.tool_calls`를 돌며 결과를 하나씩 `messages`에 추가하세요. 다음 차례에 모델로 전달됩니다.
