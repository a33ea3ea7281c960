whole_number:
  title:
    en: Half a box is refused
    ko: 상자 2.5개는 거부합니다
  run: accepts(boxes=2.5, speed="express")
  expect: 'False'
  advice:
    en: The type annotation is the first check. Which type allows only whole numbers?
    ko: 타입 표기가 첫 번째 검사입니다. 정수만 허용하는 타입은 무엇일까요?

bounds:
  title:
    en: 0 and 21 boxes are refused
    ko: 상자 0개와 21개는 거부합니다
  run: '[accepts(boxes=n, speed="express") for n in (0, 21)]'
  expect: '[False, False]'
  advice:
    en: A range written only in words is advice. Bounds in `Field` are checked before the body runs.
    ko: 글로만 적은 범위는 권고일 뿐입니다. `Field`에 넣은 범위는 본문이 실행되기 전에 검사됩니다.

edges:
  title:
    en: 1 and 20 boxes are accepted
    ko: 상자 1개와 20개는 허용합니다
  run: '[accepts(boxes=n, speed="express") for n in (1, 20)]'
  expect: '[True, True]'
  advice:
    en: >-
      `gt` and `lt` leave the bound itself out; `ge` and `le` include it. Keep the argument names as they
      were.
    ko: '`gt`와 `lt`는 경계값을 빼고, `ge`와 `le`는 포함합니다. 인자 이름은 바꾸지 마세요.'

choices:
  title:
    en: Only the two speeds are accepted
    ko: 배송 속도는 두 가지만 허용합니다
  run: |-
    [accepts(boxes=2, speed=speed)
     for speed in ("standard", "express", "rocket")]
  expect: '[True, True, False]'
  advice:
    en: With `str`, the model may invent a value. List the allowed ones in the type.
    ko: '`str`로 두면 모델이 없는 값을 지어낼 수 있습니다. 허용할 값을 타입에 나열하세요.'

optional:
  title:
    en: Only speed may be left out
    ko: speed만 생략할 수 있습니다
  run: accepts(boxes=2), accepts(speed="express")
  expect: (True, False)
  advice:
    en: An argument is required unless it has a default.
    ko: 기본값이 없는 인자는 필수 인자가 됩니다.

default:
  title:
    en: The default speed is standard
    ko: 기본 배송 속도는 standard입니다
  run: schema["parameters"]["properties"]["speed"].get("default")
  expect: '"standard"'
  advice:
    en: The default is what a customer gets when the model says nothing about it.
    ko: 모델이 값을 주지 않으면 고객은 기본값대로 안내받습니다.

descriptions:
  title:
    en: Each argument has a description
    ko: 각 인자에 설명이 있습니다
  run: described("boxes"), described("speed")
  expect: (True, True)
  advice:
    en: The model reads these to fill in the arguments. Add `description=` to each `Field`.
    ko: 모델은 이 설명을 읽고 인자를 채웁니다. 각 `Field`에 `description=`을 넣으세요.

price:
  title:
    en: The tool still gives the price
    ko: 도구는 여전히 요금을 돌려줍니다
  run: 'quote_shipping.invoke({"boxes": 2, "speed": "express"})'
  expect: '"$18"'
  advice:
    en: Keep the name and the body of the function as they were.
    ko: 함수 이름과 본문은 처음 그대로 두세요.
