title:
  en: Turn failures into results
  ko: 실패를 결과로 바꾸기
task:
  en: |-
    `guard` crashes when a call fails. Make it always return one `ToolMessage`, using `error(call, text)` for a failure:

    - An unknown tool: say which tools exist.
    - `NotFound` or `Denied`: pass on the exception's message.
    - Any other exception: say that the tool failed, but leave its message out. It may hold a secret.
  ko: |-
    지금 `guard`는 호출이 실패하면 예외로 멈춥니다. 어떤 경우에도 `ToolMessage` 하나를 돌려주도록 고치세요. 실패에는 `error(call, text)`를 씁니다.

    - 없는 도구: 쓸 수 있는 도구의 이름을 알려 줍니다.
    - `NotFound`, `Denied`: 예외 메시지를 그대로 전달합니다.
    - 그 밖의 예외: 도구가 실패했다고만 알립니다. 예외 메시지에는 비밀 정보가 있을 수 있으니 넣지 않습니다.
hints:
- en: Check `call["name"] not in tools` first. `", ".join(tools)` lists the names.
  ko: 먼저 `call["name"] not in tools`를 확인하세요. `", ".join(tools)`로 이름을 나열할 수 있습니다.
- en: >-
    Put the `invoke` line in `try:`. `except (NotFound, Denied) as problem:` catches both, and `str(problem)`
    is the message.
  ko: >-
    `invoke` 줄을 `try:`로 감싸세요. `except (NotFound, Denied) as problem:`으로 둘 다 잡을 수 있고, 메시지는 `str(problem)`입니다.
- en: Put `except Exception:` last, because Python takes the first branch that fits.
  ko: Python은 처음 맞는 분기를 실행하므로 `except Exception:`은 맨 마지막에 두세요.
