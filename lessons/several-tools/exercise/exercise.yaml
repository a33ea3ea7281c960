title:
  en: Enforce the order
  ko: 순서 강제하기
task:
  en: |-
    A prompt can ask the model to search first. `may_run` makes sure. Return `True` or `False`:

    - `get_weather` may run only if its `town` appears in a successful result of `search_travel_info`. A blank town never does.
    - Every other tool may always run.

    A result in `messages` is a `ToolMessage`, with `name`, `status` (`"success"` or `"error"`) and `content`.
  ko: |-
    프롬프트는 먼저 검색하라고 부탁할 뿐이지만 `may_run`은 이를 보장합니다. `True`나 `False`를 돌려주세요.

    - `get_weather`는 그 `town`이 `search_travel_info`의 성공한 결과에 나온 경우에만 실행할 수 있습니다. 빈 `town`은 나온 것으로 치지 않습니다.
    - 다른 도구는 언제나 실행할 수 있습니다.

    `messages`에 든 결과는 `ToolMessage`이며 `name`, `status`(`"success"` 또는 `"error"`), `content`가 있습니다.
hints:
- en: 'Deal with the easy part first: if `call["name"]` is not `"get_weather"`, return `True`.'
  ko: 쉬운 경우부터 처리하세요. `call["name"]`이 `"get_weather"`가 아니면 `True`입니다.
- en: >-
    The town is `call["args"]["town"]`. Loop over `messages`, and use `isinstance(m, ToolMessage)` to
    pick out the results.
  ko: 도시 이름은 `call["args"]["town"]`입니다. `messages`를 돌면서 `isinstance(m, ToolMessage)`로 결과만 고르세요.
- en: >-
    Return `True` at the first result with the right `name` and `status` and with `town in m.content`.
    Return `False` after the loop.
  ko: '`name`과 `status`가 맞고 `town in m.content`인 결과를 만나면 `True`를 돌려주세요. `False`는 루프가 끝난 뒤에 돌려줍니다.'
