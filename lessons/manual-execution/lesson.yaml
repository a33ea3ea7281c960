order: 40
part: 1
minutes: 11
title: {en: Run the call yourself, ko: 호출 직접 실행하기}
summary:
  en: Check the call, run the function, and send the result back under the call's ID.
  ko: 호출을 검사하고 함수를 실행한 뒤, 결과에 호출 ID를 붙여 돌려보냅니다.
questions:
  how-many-calls:
    ask:
      en: One reply asks for two tools. How many model calls will the whole run take?
      ko: 응답 하나가 도구 두 개를 요청합니다. 답변까지 모델 호출은 모두 몇 번일까요?
    choices:
      three:
        text: {en: "Three: one more for each result", ko: "세 번: 결과마다 한 번씩 더"}
        why:
          en: You run every call in the reply first, and only then call the model again.
          ko: 응답에 든 호출을 모두 실행한 다음에야 모델을 다시 부릅니다.
      one:
        text: {en: "One: it waits for the results", ko: "한 번: 모델이 결과를 기다립니다"}
        why:
          en: A model call is over when its reply ends. Results can reach it only in a new request.
          ko: 응답이 끝나면 그 모델 호출도 끝납니다. 결과는 새 요청으로만 전할 수 있습니다.
      two:
        text: {en: "Two: one to ask, one to answer", ko: "두 번: 요청할 때와 답변할 때"}
        right: true
        why:
          en: Both results go back together, in the second request.
          ko: 두 결과가 두 번째 요청에 함께 실려 갑니다.
  one-missing:
    ask:
      en: What happens when one of the two calls gets no result?
      ko: 두 호출 가운데 하나에 결과를 보내지 않으면 어떻게 될까요?
    choices:
      rejected:
        text: {en: The server rejects the request, ko: 서버가 요청 전체를 거부합니다}
        right: true
        why:
          en: It answers HTTP 400, which means a bad request, and names the call that has no result.
          ko: 잘못된 요청이라는 뜻의 HTTP 400과 함께 결과가 없는 호출의 ID를 알려 줍니다.
      half:
        text: {en: The model answers half the question, ko: 모델이 질문의 절반에만 답합니다}
        why:
          en: The server checks the messages first, so the model never gets to read them.
          ko: 서버가 메시지를 먼저 검사하므로 모델은 읽어 보지도 못합니다.
      again:
        text: {en: The model asks for that tool again, ko: 모델이 그 도구를 다시 요청합니다}
        why:
          en: It could do that after a result that reports an error. A missing result never reaches it.
          ko: 오류를 알리는 결과를 받았다면 그럴 수 있습니다. 결과가 빠진 요청은 모델까지 가지 못합니다.
  refused-call:
    ask:
      en: A reply asks for `delete_order`, which is not on your list. What do you send next?
      ko: 모델이 목록에 없는 `delete_order`를 요청했습니다. 다음 요청에는 무엇을 보내야 할까요?
    choices:
      nothing:
        text: {en: "The same history, with no result", ko: 결과 없이 지금까지의 대화 기록만}
        why:
          en: That leaves a call with no result, which is the 400 that you saw.
          ko: 결과 없는 호출이 남으므로 앞에서 본 400 오류가 납니다.
      result:
        text: {en: An error result with its ID, ko: 그 호출 ID를 붙인 거절 결과}
        right: true
        why:
          en: You need not run a call, but you must answer it. The model can then try something else.
          ko: 호출을 꼭 실행할 필요는 없지만 결과는 꼭 보내야 합니다. 그래야 모델이 다른 방법을 찾을 수 있습니다.
      user:
        text: {en: A user message that explains the refusal, ko: 안 된다고 알리는 사용자 메시지}
        why:
          en: A user message carries no call ID, so the call still has no result.
          ko: 사용자 메시지에는 호출 ID가 없어서 그 호출은 여전히 결과가 없는 상태입니다.
