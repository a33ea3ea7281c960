order: 60
part: 1
minutes: 11
title: {en: The prebuilt agent, ko: 기본 제공 에이전트}
summary:
  en: create_agent builds the same loop in one line, with defaults that you should know.
  ko: create_agent는 같은 루프를 한 줄로 만들어 줍니다. 딸려 오는 기본 동작은 알고 써야 합니다.
questions:
  same-request:
    ask:
      en: How will its requests to the model differ from your graph's?
      ko: 모델에 보내는 요청은 직접 만든 그래프와 어떻게 다를까요?
    choices:
      fewer:
        text: {en: One request does the work of two, ko: 요청이 한 번으로 줄어듭니다}
        why:
          en: The tools still run in your process, so their results still need a second request.
          ko: 도구는 여전히 내 프로세스에서 실행되므로 결과를 보낼 두 번째 요청이 필요합니다.
      same:
        text: {en: They do not differ by a single byte, ko: 한 바이트도 다르지 않습니다}
        right: true
        why:
          en: It sends the same messages and schemas. The model cannot tell which loop is calling.
          ko: 메시지도 스키마도 같습니다. 모델은 어느 루프가 자기를 부르는지 알 수 없습니다.
      prompt:
        text: {en: They add hidden instructions, ko: 숨은 지시문이 덧붙습니다}
        why:
          en: Open `messages[0]` in the request. It holds our system prompt and nothing more.
          ko: 요청의 `messages[0]`을 열어 보세요. 우리가 준 시스템 프롬프트뿐입니다.
  tool-raises:
    ask:
      en: There is no order ORD-9999, so our tool raises an exception. What does `create_agent` do?
      ko: ORD-9999는 없는 주문이라 도구가 예외를 냅니다. `create_agent`는 어떻게 할까요?
    choices:
      crashes:
        text: {en: It lets the exception end the run, ko: 예외와 함께 중단됩니다}
        right: true
        why:
          en: The exception comes out of `invoke`, and the model is never told.
          ko: 예외가 `invoke` 밖으로 그대로 나오고 모델은 아무것도 전달받지 못합니다.
      tells:
        text: {en: It sends the error to the model as a result, ko: 오류를 결과로 만들어 모델에 알립니다}
        why:
          en: It does so for an unknown tool or invalid arguments, but not for your function's own exception.
          ko: 없는 도구나 잘못된 인자라면 그렇게 합니다. 내 함수가 낸 예외는 해당하지 않습니다.
      retries:
        text: {en: It tries the tool again, ko: 도구를 몇 번 더 실행해 봅니다}
        why:
          en: Tools run is 1. Nothing is retried unless you arrange it.
          ko: 실행된 도구는 1입니다. 따로 설정하지 않으면 재시도하지 않습니다.
  fair-test:
    ask:
      en: You replace your graph with `create_agent`. What best shows that it behaves the same?
      ko: 직접 만든 그래프를 `create_agent`로 바꿨습니다. 동작이 같은지 확인하는 가장 좋은 방법은 무엇일까요?
    choices:
      replay:
        text: {en: "Give both the same replies, faulty ones too", ko: 잘못된 응답까지 똑같이 넣고 비교합니다}
        right: true
        why:
          en: With the replies fixed, any difference belongs to the loop. Faults are where these two differed.
          ko: 응답을 고정하면 차이는 모두 루프 때문입니다. 두 루프가 갈린 곳도 문제가 생겼을 때였습니다.
      live:
        text: {en: Ask a real model through each and read the answers, ko: 실제 모델에 각각 물어 답변을 비교합니다}
        why:
          en: A model's replies can vary by chance, and one good run never reaches the error handling.
          ko: 모델의 응답은 우연히도 달라질 수 있고, 잘 풀린 실행은 오류 처리를 거치지도 않습니다.
      picture:
        text: {en: Check that both have the same two nodes, ko: 두 그래프의 노드가 같은지 봅니다}
        why:
          en: Both have `model` and `tools`, and they still treat an unknown tool differently.
          ko: 둘 다 `model`과 `tools`로 이루어져 있지만 없는 도구를 다루는 방식은 달랐습니다.
