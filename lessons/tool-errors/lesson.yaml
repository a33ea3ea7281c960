order: 70
part: 2
minutes: 11
title: {en: When a tool fails, ko: 도구가 실패할 때}
summary:
  en: Nothing found, bad arguments and a broken service need three different results.
  ko: 찾지 못한 것, 인자가 틀린 것, 서비스가 고장 난 것은 서로 다르게 알려야 합니다.
questions:
  empty-results:
    ask:
      en: What can the model tell from the three results?
      ko: 모델은 세 결과에서 무엇을 알 수 있을까요?
    choices:
      exception:
        text: {en: "What went wrong, from each exception", ko: 각 예외를 보고 무엇이 잘못됐는지 압니다}
        why:
          en: The exceptions happened on your computer. The model hears of them only if you write them down.
          ko: 예외는 내 컴퓨터에서 일어났습니다. 결과에 적어 보내지 않으면 모델은 알 길이 없습니다.
      status:
        text: {en: "That they are errors, from `status`", ko: "`status`를 보고 오류라는 것을 압니다"}
        why:
          en: "`status` stays in your program. A Chat Completions request has no field for it."
          ko: "`status`는 내 프로그램 안에만 남습니다. Chat Completions 요청에는 이를 담을 필드가 없습니다."
      nothing:
        text: {en: Only that each of the calls came back empty, ko: 세 호출 모두 내용이 비었다는 것만 압니다}
        right: true
        why:
          en: It gets a call ID and a text. Whatever it needs to know must be in that text.
          ko: 모델이 받는 것은 호출 ID와 텍스트뿐입니다. 알려야 할 내용은 모두 그 텍스트에 적어야 합니다.
  database-down:
    ask:
      en: The order database refuses the connection. Which result should the model get?
      ko: 주문 데이터베이스가 연결을 거부했습니다. 모델에 어떤 결과를 보내야 할까요?
    choices:
      trace:
        text: {en: "The exception's message and its stack trace", ko: 예외 메시지와 스택 트레이스 전체}
        why:
          en: They can hold paths and passwords, and the model may repeat them. They belong in the log.
          ko: 경로나 비밀번호가 들어 있을 수 있고 모델이 이를 답변에 옮길 수도 있습니다. 로그에만 남기세요.
      unknown:
        text: {en: "“The lookup failed; the status is unknown.”", ko: "“조회에 실패해 상태를 모릅니다.”"}
        right: true
        why:
          en: It is true, it gives nothing away, and it cannot be read as a missing order.
          ko: 사실 그대로이고, 새는 정보가 없고, 주문이 없다는 뜻으로 읽힐 일도 없습니다.
      absent:
        text: {en: "“No order with that ID was found.”", ko: "“해당 번호의 주문을 찾지 못했습니다.”"}
        why:
          en: Nobody looked. The customer would be told that a real order does not exist.
          ko: 찾아보지도 못했습니다. 고객은 멀쩡히 있는 주문이 없다는 안내를 받게 됩니다.
      none:
        text: {en: "No result, since the call did not finish", ko: 호출이 끝나지 않았으니 보내지 않습니다}
        why:
          en: Every call needs a result with its ID, or the server rejects the next request.
          ko: 호출마다 같은 ID의 결과가 있어야 합니다. 없으면 서버가 다음 요청을 거부합니다.
  keep-out:
    ask:
      en: A file tool must never read `.env`. Where does that rule belong?
      ko: 파일 도구가 `.env`를 절대 읽으면 안 됩니다. 이 규칙은 어디에 두어야 할까요?
    choices:
      body:
        text: {en: In the function's body, ko: 도구 함수의 본문}
        right: true
        why:
          en: The body runs on every call, whatever the model was told or talked into.
          ko: 모델이 무슨 말을 듣고 왔든 본문은 호출할 때마다 실행됩니다.
      description:
        text: {en: In the tool's description, ko: 도구의 설명}
        why:
          en: That helps the model to choose, but nothing checks a call against a description.
          ko: 모델이 도구를 고르는 데는 도움이 되지만, 호출이 설명에 맞는지 검사하는 코드는 없습니다.
      prompt:
        text: {en: In the system prompt, ko: 시스템 프롬프트의 첫 줄}
        why:
          en: A prompt is a request. If the model asks for the file anyway, the function still runs.
          ko: 프롬프트는 부탁일 뿐입니다. 모델이 그래도 파일을 요청하면 함수는 실행됩니다.
