success:
  title:
    en: A call that works is a success
    ko: 정상 호출은 성공으로 돌려줍니다
  run: |-
    m = guard(read("sprint.md"), tools)
    m.tool_call_id, m.status, m.content
  expect: ("c1", "success", "Ship on Friday")
  advice:
    en: When nothing goes wrong, return the tool's own result.
    ko: 문제가 없으면 도구의 결과를 그대로 돌려주세요.

unknown_tool:
  title:
    en: An unknown tool gets the list of real ones
    ko: 없는 도구에는 실제 도구 목록을 알려 줍니다
  run: |-
    m = guard(call("open_file", "c2"), tools)
    m.tool_call_id, m.status, "read_note" in m.content
  expect: ("c2", "error", True)
  advice:
    en: A model can invent a name. It can correct itself if the result names the tools that exist.
    ko: 모델은 없는 이름을 지어낼 수 있습니다. 결과에 실제 도구 이름이 있으면 스스로 바로잡을 수 있습니다.

not_found:
  title:
    en: Nothing found says what was missing
    ko: 찾지 못했다면 무엇이 없는지 알려 줍니다
  run: |-
    # The tool raises NotFound("No note is called lost.md").
    m = guard(read("lost.md"), tools)
    m.tool_call_id, m.status, "lost.md" in m.content
  expect: ("c1", "error", True)
  advice:
    en: >-
      Pass on the message of `NotFound`. Without it, the model cannot tell a missing note from a broken
      tool.
    ko: '`NotFound`의 메시지를 전달하세요. 그래야 모델이 노트가 없는 것인지 도구가 고장 난 것인지 구분합니다.'

denied:
  title:
    en: A refusal gives its reason
    ko: 거부했다면 이유를 알려 줍니다
  run: |-
    # The tool raises Denied("That is outside the folder").
    m = guard(read("../pay.md"), tools)
    m.tool_call_id, m.status, "outside" in m.content
  expect: ("c1", "error", True)
  advice:
    en: '`Denied` is also written for the model to read. Without the reason, it may just try again.'
    ko: '`Denied`의 메시지도 모델이 읽으라고 쓴 것입니다. 이유를 모르면 같은 호출을 되풀이할 수 있습니다.'

failure:
  title:
    en: Any other failure is reported
    ko: 그 밖의 실패도 알려 줍니다
  run: |-
    # The tool raises KeyError, then TimeoutError.
    a = guard(read("broken.md"), tools)
    b = guard(read("slow.md"), tools)
    [(m.status, m.content.strip() != "") for m in (a, b)]
  expect: '[("error", True), ("error", True)]'
  advice:
    en: >-
      Catch every other exception and say in words that the tool failed. Given an empty result, a model
      may invent one.
    ko: 나머지 예외도 모두 잡아서 실패했다고 글로 알리세요. 결과가 비어 있으면 모델이 내용을 지어낼 수 있습니다.

secret:
  title:
    en: A secret stays out of the result
    ko: 비밀 정보는 결과에 넣지 않습니다
  run: |-
    # The tool raises KeyError("password=tulip").
    m = guard(read("broken.md"), tools)
    m.tool_call_id, "tulip" in m.content
  expect: ("c1", False)
  advice:
    en: >-
      A result goes to the model's server and may be repeated to the user. An unexpected exception's message
      belongs in your log.
    ko: 결과는 모델 서버로 전송되고 사용자에게 그대로 전해질 수도 있습니다. 예상하지 못한 예외의 메시지는 로그에만 남기세요.

own_key_error:
  title:
    en: A tool's own KeyError is not an unknown tool
    ko: 도구 안에서 난 KeyError는 없는 도구가 아닙니다
  run: |-
    # read_note exists, and raises KeyError.
    m = guard(read("broken.md"), tools)
    "list_folders" in m.content
  expect: 'False'
  advice:
    en: The model is told to choose another tool, though it chose well. Check the name before the `try`.
    ko: 모델은 도구를 제대로 골랐는데 다른 도구를 고르라는 말을 듣게 됩니다. 이름은 `try` 앞에서 확인하세요.
