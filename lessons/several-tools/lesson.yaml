order: 80
part: 2
minutes: 10
title: {en: Several tools, ko: 여러 도구 함께 쓰기}
summary:
  en: A prompt steers which tool comes first. Only code enforces it.
  ko: 프롬프트는 도구의 순서를 유도할 뿐입니다. 강제하는 것은 코드입니다.
questions:
  who-orders:
    ask:
      en: What makes the search run before the weather check?
      ko: 검색이 날씨 조회보다 먼저 실행되게 하는 것은 무엇일까요?
    choices:
      nothing:
        text: {en: Only the model's own choice, ko: "오로지 모델의 선택"}
        right: true
        why:
          en: The loop runs what the model asks for, and a model can name towns without searching.
          ko: 루프는 모델이 요청한 것을 실행할 뿐이고, 모델은 검색하지 않고도 지역 이름을 댈 수 있습니다.
      list:
        text: {en: It comes first in the list of tools, ko: 도구 목록에 적은 순서}
        why:
          en: The list is a menu. The search is first on it, and never ran.
          ko: 목록은 메뉴판일 뿐입니다. 검색이 맨 앞에 있었지만 실행되지 않았습니다.
      graph:
        text: {en: LangGraph sees that a town is needed, ko: 지역 이름이 필요함을 아는 LangGraph}
        why:
          en: LangGraph knows nothing of how your tools relate. Any string will do for `town`.
          ko: LangGraph는 도구끼리 어떤 관계인지 모릅니다. `town`에는 아무 문자열이나 들어갈 수 있습니다.
  rule-broken:
    ask:
      en: Only your prompt says to search for a customer before any refund. The model asks for two refunds first. What happens?
      ko: 환불 전에 고객부터 검색하라는 규칙이 프롬프트에만 있습니다. 그런데 모델이 환불부터 요청합니다. 어떻게 될까요?
    choices:
      guard:
        text: {en: The schema check refuses the calls, ko: 스키마 검사가 호출을 막습니다}
        why:
          en: Each call has a listed name and valid arguments. A schema knows nothing of order.
          ko: 이름도 목록에 있고 인자도 올바릅니다. 스키마는 순서를 따지지 않습니다.
      waits:
        text: {en: The calls wait until a search has run, ko: 검색이 끝날 때까지 호출이 대기합니다}
        why:
          en: Nothing in the loop reads the prompt, so nothing knows that they should wait.
          ko: 루프의 어느 코드도 프롬프트를 읽지 않으니 기다려야 한다는 것을 모릅니다.
      runs:
        text: {en: The calls run like any others, ko: 여느 호출처럼 그대로 실행됩니다}
        right: true
        why:
          en: The rule was addressed to the model. No code checks it.
          ko: 규칙은 모델에게 한 말일 뿐, 그것을 검사하는 코드는 없습니다.
      server:
        text: {en: The server rejects the reply, ko: 서버가 그 응답을 거부합니다}
        why:
          en: To the server, a system prompt is only more text for the model to read.
          ko: 서버에게 시스템 프롬프트는 모델이 읽을 텍스트 가운데 하나일 뿐입니다.
