order: 145
part: 3
minutes: 12
title: {en: Many tools, ko: 도구가 많아질 때}
summary:
  en: Every tool is paid for on every call. Offer fewer, or keep the request's start the same.
  ko: 도구 정의는 호출할 때마다 값을 치릅니다. 적게 보내거나, 요청의 앞부분을 그대로 두세요.
questions:
  paid-for:
    ask:
      en: The model uses two of the forty tools. How many definitions does Request 2 carry?
      ko: 모델은 도구 마흔 개 중 두 개를 씁니다. 요청 2에는 도구 정의가 몇 개 실릴까요?
    choices:
      all:
        text: {en: "All forty, as in Request 1", ko: 요청 1처럼 마흔 개 모두}
        right: true
        why:
          en: The model keeps nothing between calls, so every request offers every tool again.
          ko: 모델은 호출 사이에 아무것도 기억하지 않으므로 요청마다 모든 도구를 다시 보냅니다.
      none:
        text: {en: "None, as the server has them", ko: 서버가 이미 받았으므로 0개}
        why:
          en: Nothing was installed there. Even with a cache, you send them all.
          ko: 서버에 설치되는 것은 없습니다. 캐시가 있어도 모두 보내야 합니다.
      used:
        text: {en: The two that it used, ko: 모델이 쓴 두 개만}
        why:
          en: The model may want any other next, so the loop offers the same list.
          ko: 모델이 다음에 어느 도구를 찾을지 모르므로 루프는 같은 목록을 보냅니다.
  after-clearing:
    ask:
      en: Before Request 5, we blank out the first of three results. How much of that request can the cache supply?
      ko: 요청 5를 보내기 전에 결과 셋 중 첫 번째를 비웁니다. 이 요청에서 캐시를 쓸 수 있는 부분은 어디까지일까요?
    choices:
      rest:
        text: {en: "All that is unchanged, wherever it is", ko: 위치에 상관없이 바뀌지 않은 부분 모두}
        why:
          en: The second result is unchanged, but it comes after the change.
          ko: 두 번째 결과는 그대로지만 바뀐 곳보다 뒤에 있습니다.
      nothing:
        text: {en: None of it, ko: 전혀 쓰지 못합니다}
        why:
          en: The tools, the prompt and the question come before that result, and still match.
          ko: 도구와 프롬프트, 질문은 그 결과보다 앞에 있어서 여전히 일치합니다.
      before:
        text: {en: What stands before that result, ko: 그 결과 바로 앞까지}
        right: true
        why:
          en: A cache matches from the start, and stops at the first difference.
          ko: 캐시는 맨 앞부터 맞춰 보다가 처음 달라지는 곳에서 멈춥니다.
  clock-in-prompt:
    ask:
      en: You put the time, to the second, into the system prompt of each request. What can the cache still reuse?
      ko: 요청마다 시스템 프롬프트에 현재 시각을 초 단위로 넣습니다. 캐시는 무엇을 재사용할 수 있을까요?
    choices:
      history:
        text: {en: The tools and the history, ko: 도구 정의와 대화 기록}
        why:
          en: The history follows the system prompt, so it is lost with it.
          ko: 대화 기록은 시스템 프롬프트 뒤에 오므로 함께 놓칩니다.
      tools:
        text: {en: "The tools, but no history", ko: 대화 기록을 뺀 도구 정의}
        right: true
        why:
          en: They come first. Put what changes last, such as in the newest message.
          ko: 도구 정의가 맨 앞에 오기 때문입니다. 자주 바뀌는 값은 최신 메시지처럼 맨 뒤에 두세요.
      everything:
        text: {en: "Everything, as so little differs", ko: 차이가 작으므로 요청 전체}
        why:
          en: The match is exact. One character ends it.
          ko: 정확히 같아야 합니다. 한 글자만 달라도 거기서 끝납니다.
tables:
  forty:
    rows: sizes
    runs: [forty-tools]
    columns: &sizes
      - {en: Request, ko: 요청}
      - {en: Tools, ko: 도구 수}
      - {en: Their tokens, ko: 도구 토큰}
      - {en: The question's, ko: 질문 토큰}
      - {en: All tokens in, ko: 입력 전체}
    note:
      en: >-
        From this run's real requests; the replies are scripted. Tokens are estimates, at four bytes each. Every model
        counts its own way: SmolLM2's tokenizer makes about 3,700 of these definitions.
      ko: >-
        이 실행이 실제로 보낸 요청에서 셌고 응답은 대본입니다. 토큰은 4바이트를 하나로 친 추정치입니다. 세는 법은 모델마다 달라서
        SmolLM2의 토크나이저로는 이 도구 정의가 약 3,700토큰입니다.
  searched:
    rows: sizes
    runs: [tools-by-search]
    columns: *sizes
    note: {en: Estimated in the same way., ko: 같은 방법으로 추정한 값입니다.}
  cache:
    rows: last_request
    runs: [only-appending, old-results-cleared, history-trimmed, tools-withdrawn]
    columns:
      - {en: Request 5, ko: 요청 5}
      - {en: Tokens in, ko: 입력 토큰}
      - {en: Reusable, ko: 재사용 가능}
      - {en: At full price, ko: 정가로 계산}
    note:
      en: >-
        Four scripted runs of one task. Reusable is the start that Request 5 shares with an earlier request, in
        estimated tokens. A provider's cache may reuse less.
      ko: >-
        같은 작업을 대본으로 네 번 실행했습니다. 재사용 가능은 요청 5의 앞부분이 이전 요청과 겹치는 만큼을 토큰으로 추정한
        값입니다. 실제 제공사의 캐시는 이보다 적게 재사용할 수 있습니다.
  bill:
    rows: bill
    runs: [forty-tools, one-call-at-a-time, tools-by-search, second-agent]
    inputs:
      price: {label: {en: Input, ko: 입력}, value: 2}
      cached: {label: {en: Cached input, ko: 캐시된 입력}, value: 0.5}
      output: {label: {en: Output, ko: 출력}, value: 8}
    columns:
      - {en: Run, ko: 실행}
      - {en: Requests, ko: 요청 수}
      - {en: Tokens in, ko: 입력 토큰}
      - {en: No cache, ko: 캐시 없이}
      - {en: Full cache, ko: 캐시 적중}
    note:
      en: >-
        The cost of 10,000 such questions, from estimated tokens. Full cache is the best case: every shared start of
        1,024 tokens or more is reused, also between customers.
      ko: >-
        이런 질문 10,000건의 비용을 추정 토큰으로 계산했습니다. 캐시 적중은 가장 좋은 경우로, 겹치는 앞부분이 1,024토큰 이상이면
        고객이 달라도 모두 재사용한다고 보았습니다.
