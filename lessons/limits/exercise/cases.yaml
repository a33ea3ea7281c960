answered:
  title:
    en: An answer ends the run
    ko: 답변이 오면 실행이 끝납니다
  run: ending([question, answer], max_replies=3)
  expect: '"answered"'
  advice:
    en: When the last reply has no calls, the model has finished.
    ko: 마지막 응답에 호출이 없으면 모델이 일을 마친 것입니다.

go_on:
  title:
    en: Under the limit, the loop goes on
    ko: 한도 전에는 계속 진행합니다
  run: ending([question, asks(), error, asks()], max_replies=3)
  expect: None
  advice:
    en: There are four messages here, but only two replies. Count replies.
    ko: 메시지는 네 개지만 응답은 두 개뿐입니다. 응답만 세세요.

at_limit:
  title:
    en: At the limit, the loop stops
    ko: 한도에 이르면 멈춥니다
  run: ending([question, asks(), error, asks()], max_replies=2)
  expect: '"limit"'
  advice:
    en: >-
      Both replies are used, and going on would need a third. Stopped is not answered, so say `"limit"`.
    ko: 응답 두 번을 다 썼고, 계속하려면 세 번째가 필요합니다. 멈춘 것은 답변한 것과 다르므로 `"limit"`을 돌려주세요.

past_limit:
  title:
    en: Past the limit, it still stops
    ko: 한도를 이미 넘었어도 멈춥니다
  run: ending([question, asks(), error, asks()], max_replies=1)
  expect: '"limit"'
  advice:
    en: A resumed run can already be past its limit. `==` would never stop it.
    ko: 이어서 실행할 때는 이미 한도를 넘은 상태일 수 있습니다. `==`로는 멈추지 못합니다.

last_chance:
  title:
    en: An answer in the last reply counts
    ko: 마지막 기회에 온 답변도 답변입니다
  run: ending([question, asks(), error, answer], max_replies=2)
  expect: '"answered"'
  advice:
    en: The model finished in time. Look for an answer before you look at the limit.
    ko: 모델은 한도 안에서 일을 마쳤습니다. 한도보다 답변을 먼저 확인하세요.

parallel:
  title:
    en: Three calls in one reply are one reply
    ko: 호출이 세 개여도 응답은 하나입니다
  run: |-
    ending([question, asks(calls=3), error, error, error,
            asks()], max_replies=3)
  expect: None
  advice:
    en: This limit counts requests to the model, not tool calls or their results.
    ko: 이 한도는 도구 호출이나 결과가 아니라 모델에 보낸 요청 수를 셉니다.

text_and_call:
  title:
    en: Text beside a call is no answer
    ko: 호출과 함께 온 텍스트는 답변이 아닙니다
  run: |-
    reply = asks(text="Let me try again.")
    (ending([question, reply], max_replies=3),
     ending([question, reply], max_replies=1))
  expect: (None, "limit")
  advice:
    en: The model is still waiting for a result. Decide by its calls, not by its text.
    ko: 모델은 아직 결과를 기다리고 있습니다. 텍스트가 아니라 호출을 보고 판단하세요.
