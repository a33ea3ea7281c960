title:
  en: Run the calls
  ko: 호출 실행하기
task:
  en: |-
    Finish `run_calls`. Run every call in the reply, and return one `ToolMessage` for each, carrying that call's ID.

    `tools` maps a name to a tool, which you run with `.invoke(args)`. A call is a dict with `"name"`, `"args"` and `"id"`.
  ko: |-
    `run_calls`를 완성하세요. 응답에 든 호출을 모두 실행하고, 호출마다 그 호출 ID를 담은 `ToolMessage`를 하나씩 돌려줍니다.

    `tools`는 이름으로 도구를 찾는 딕셔너리이고, 도구는 `.invoke(args)`로 실행합니다. 호출은 `"name"`, `"args"`, `"id"`가 든 딕셔너리입니다.
hints:
- en: The model sent only a name. `tools[call["name"]]` finds the tool that it means.
  ko: 모델이 보낸 것은 이름뿐입니다. `tools[call["name"]]`으로 그 도구를 찾으세요.
- en: '`tool.invoke(call["args"])` runs it and returns its text.'
  ko: '`tool.invoke(call["args"])`가 도구를 실행하고 결과 문자열을 돌려줍니다.'
- en: Append `ToolMessage(text, tool_call_id=call["id"])` to `results`, inside the loop.
  ko: 루프 안에서 `ToolMessage(text, tool_call_id=call["id"])`를 `results`에 추가하세요.
