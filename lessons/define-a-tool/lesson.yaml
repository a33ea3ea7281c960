order: 20
part: 1
minutes: 12
title: {en: Define a tool, ko: 도구 정의하기}
summary:
  en: A tool is a plain function. The model sees its schema and never its body.
  ko: 도구는 평범한 함수입니다. 모델은 스키마만 볼 뿐 본문은 보지 못합니다.
questions:
  what-is-sent:
    ask:
      en: What is the model sent about that function?
      ko: 모델은 이 함수에 관해 무엇을 전달받을까요?
    choices:
      source:
        text: {en: "Its source code, formula included", ko: 계산식까지 포함한 소스 코드}
        why:
          en: The formula is nowhere in the request. A rule that is only in the body is unknown to the model.
          ko: 계산식은 요청 어디에도 없습니다. 본문에만 있는 규칙을 모델은 알 수 없습니다.
      schema:
        text: {en: "Its name, docstring and argument types", ko: "이름, 독스트링, 인자의 타입"}
        right: true
        why:
          en: That is enough to ask for it, and the model never has to do more.
          ko: 요청하는 데는 이것으로 충분하고, 모델이 하는 일은 요청뿐입니다.
      address:
        text: {en: An address where it can be called, ko: 함수를 부를 수 있는 주소}
        why:
          en: The model never connects to your program. It only writes a reply.
          ko: 모델은 내 프로그램에 접속하지 않습니다. 응답을 쓸 뿐입니다.
  wrong-unit:
    ask:
      en: A letter weighs 20 grams, and our scripted model asks for `kg=20`. What happens?
      ko: 20g짜리 편지인데 대본 속 모델이 `kg=20`으로 요청합니다. 어떻게 될까요?
    choices:
      refused:
        text: {en: The check refuses the wrong unit, ko: 단위가 틀려 검사에서 걸립니다}
        why:
          en: '"In kg" is only a note for the model. The check sees a number with no unit.'
          ko: 단위 설명은 모델이 읽는 안내문일 뿐입니다. 검사에는 단위 없는 숫자만 들어옵니다.
      converts:
        text: {en: The tool notices and converts it, ko: 도구가 알아채고 환산합니다}
        why:
          en: The function gets its arguments and nothing else. It never sees the question.
          ko: 함수가 받는 것은 인자뿐입니다. 질문은 보지도 못합니다.
      runs:
        text: {en: The tool prices a 20 kg parcel, ko: 20kg 요금이 나옵니다}
        right: true
        why:
          en: 20 is a whole number from 1 to 30, and that is all the check can know.
          ko: 20은 1 이상 30 이하의 정수입니다. 검사가 알 수 있는 것은 여기까지입니다.
  whose-fault:
    ask:
      en: A quote is wrong. The call says `kg=3`, which is what the customer sent. What do you do first?
      ko: 배송비가 틀리게 안내됐습니다. 호출의 인자는 고객이 말한 그대로 `kg=3`입니다. 무엇부터 해야 할까요?
    choices:
      describe:
        text: {en: Rewrite the description, ko: 도구의 설명을 고쳐 씁니다}
        why:
          en: A description helps the model to choose a tool and its arguments. It got both right.
          ko: 설명은 도구와 인자를 고르는 데 쓰입니다. 모델은 둘 다 제대로 골랐습니다.
      model:
        text: {en: Ask again with a larger model, ko: 더 큰 모델에 다시 물어봅니다}
        why:
          en: A larger model would send the same call and get the same result.
          ko: 더 큰 모델도 같은 호출을 보내고 같은 결과를 받을 것입니다.
      direct:
        text: {en: Call `fee(3)` yourself, ko: "`fee(3)`을 직접 호출합니다"}
        right: true
        why:
          en: If that is wrong, the bug is in your code. If it is right, the model misreported the result.
          ko: 값이 틀리면 내 코드의 버그입니다. 값이 맞으면 모델이 결과를 잘못 전한 것입니다.
