title:
  en: Put the calls together
  ko: 조각을 호출로 합치기
task:
  en: |-
    Each chunk is a dict. It has `text`, or `finish_reason`, or a call's `index` and a fragment of its `arguments`. A call's first chunk also has its `name`.

    Pass each text to `show` as it comes. Return a `(name, arguments)` pair for each call, with the JSON parsed. If the stream does not end with `"tool_calls"` or `"stop"`, return `[]`.
  ko: |-
    청크는 딕셔너리입니다. `text`나 `finish_reason`이 들어 있거나, 호출의 `index`와 `arguments` 조각이 들어 있습니다. 호출의 첫 청크에는 `name`도 있습니다.

    텍스트는 오는 대로 `show`에 넘기세요. 호출마다 JSON을 파싱해 `(name, arguments)` 쌍을 돌려줍니다. 스트림이 `"tool_calls"`나 `"stop"`으로 끝나지 않았다면 `[]`를 돌려주세요.
hints:
- en: '`calls[-1]` is the call that began last. Keep the calls in a dict, under `chunk["index"]`.'
  ko: '`calls[-1]`은 가장 나중에 시작된 호출입니다. `chunk["index"]`를 키로 하는 딕셔너리에 호출을 보관하세요.'
- en: Start with `reason = None`, and set it when a chunk has `finish_reason`. Test it after the loop, before you parse anything.
  ko: '`reason = None`으로 시작해서 `finish_reason`이 든 청크가 오면 값을 넣으세요. 반복문이 끝난 뒤, 파싱하기 전에 확인합니다.'
