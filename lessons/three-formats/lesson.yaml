order: 130
part: 3
minutes: 12
title:
  en: Three formats
  ko: 세 가지 형식
summary:
  en: One loop speaks Chat Completions, Responses and Anthropic Messages.
  ko: 루프 하나로 Chat Completions, Responses, Anthropic Messages를 모두 씁니다.
questions:
  what-changes:
    ask:
      en: You move this agent to a provider with another format. What must you rewrite?
      ko: 이 에이전트를 형식이 다른 제공사로 옮깁니다. 무엇을 고쳐 써야 할까요?
    choices:
      nothing:
        text:
          en: Nothing but the base URL
          ko: 주소 말고는 고칠 것이 없습니다
        why:
          en: That is enough only between servers of the same format.
          ko: 같은 형식을 쓰는 서버끼리 옮길 때만 그렇습니다.
      tools:
        text:
          en: Each tool's schema, and the routing
          ko: 도구 스키마와 라우팅 함수
        why:
          en: The client wraps the same schemas, and `tool_calls` is filled in as before.
          ko: 스키마는 클라이언트가 알맞게 감싸 주고 `tool_calls`도 전과 같이 채워집니다.
      client:
        text:
          en: The line that makes the model
          ko: 모델 객체를 만드는 줄
        right: true
        why:
          en: The client speaks the format. Your loop sees the same messages.
          ko: 형식은 클라이언트가 맡습니다. 내 루프에는 같은 메시지가 들어옵니다.
  cut-off-words:
    ask:
      en: Your guard stops when `finish_reason` is `length`. You move to Anthropic, and a call is cut off. What happens?
      ko: '`finish_reason`이 `length`이면 멈추는 안전장치가 있습니다. Anthropic으로 옮긴 뒤 호출이 잘리면 어떻게 될까요?'
    choices:
      misses:
        text:
          en: The guard misses it, and it can run
          ko: 안전장치가 놓쳐서 실행될 수 있습니다
        right: true
        why:
          en: 'There it is `stop_reason: max_tokens`, and in Responses `status: incomplete`. Check all three, as `whole` does.'
          ko: '거기서는 `stop_reason: max_tokens`이고 Responses에서는 `status: incomplete`입니다. `whole`처럼 셋 다 확인하세요.'
      server:
        text:
          en: The server sends an error instead
          ko: 서버가 응답 대신 오류를 보냅니다
        why:
          en: A cut-off reply is still HTTP 200.
          ko: 잘린 응답도 HTTP 200으로 옵니다.
      stops:
        text:
          en: The guard stops it, as before
          ko: 전처럼 안전장치가 막습니다
        why:
          en: LangChain leaves each format's own words in `response_metadata`.
          ko: LangChain은 `response_metadata`에 각 형식의 표현을 그대로 둡니다.
  fits-the-schema:
    ask:
      en: The answer fits `Delivery`. What do you know about its `status`?
      ko: 답변이 `Delivery`에 맞습니다. `status`에 대해 알 수 있는 것은 무엇일까요?
    choices:
      allowed:
        text:
          en: It is one of three values
          ko: 세 값 중 하나입니다
        right: true
        why:
          en: That is all that the schema says.
          ko: 스키마가 보장하는 것은 거기까지입니다.
      'true':
        text:
          en: It agrees with the tool's result
          ko: 도구의 결과와 일치합니다
        why:
          en: Nothing compares the two.
          ko: 둘을 비교하는 코드는 어디에도 없습니다.
      ran:
        text:
          en: A tool named Delivery made it
          ko: Delivery라는 도구가 만든 값입니다
        why:
          en: It is the model's own text, in the shape of JSON.
          ko: 모델이 JSON 모양으로 직접 쓴 텍스트입니다.
