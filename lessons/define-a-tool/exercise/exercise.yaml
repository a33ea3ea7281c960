title:
  en: Give a tool a good schema
  ko: 도구에 좋은 스키마 붙이기
task:
  en: |-
    The model never sees this function's body, so right now it has to guess. Leave the body alone and put the rules in the schema:

    - `boxes` is a whole number from 1 to 20.
    - `speed` is `"standard"` or `"express"`, and `"standard"` if left out.
    - The tool has a docstring, and each argument has a description.
  ko: |-
    모델은 함수 본문을 볼 수 없어서 지금은 사용법을 짐작해야 합니다. 본문은 그대로 두고 다음 규칙을 스키마에 담으세요.

    - `boxes`는 1부터 20까지의 정수입니다.
    - `speed`는 `"standard"` 또는 `"express"`이고, 생략하면 `"standard"`입니다.
    - 도구에는 독스트링이, 각 인자에는 설명이 있어야 합니다.
hints:
- en: >-
    Start with a docstring that says what the tool returns and when to use it. Then press Check: the cases
    lead you through the rest.
  ko: 도구가 무엇을 돌려주고 언제 쓰는지 독스트링으로 먼저 적으세요. 그다음 채점을 누르면 남은 부분을 테스트가 하나씩 알려 줍니다.
- en: >-
    `Annotated[int, Field(ge=0, le=9, description="...")]` gives an argument a type, bounds and a description.
  ko: '`Annotated[int, Field(ge=0, le=9, description="...")]`처럼 쓰면 인자에 타입, 범위, 설명이 한 번에 붙습니다.'
- en: >-
    For a fixed set of values, use `Literal["a", "b"]` in place of `int`. A default goes after the annotation:
    `= "a"`.
  ko: 정해진 값만 받으려면 `int` 자리에 `Literal["a", "b"]`를 쓰세요. 기본값은 타입 표기 뒤에 `= "a"`처럼 적습니다.
checks_schema: true
