order: 120
part: 2
minutes: 12
title: {en: Debugging, ko: 디버깅}
summary:
  en: Six places to look, and three kinds of fault. Using a tool is not being right.
  ko: 살펴볼 곳은 여섯 군데, 원인은 세 가지입니다. 도구를 썼다고 맞는 답은 아닙니다.
questions:
  what-ok-proves:
    ask:
      en: In the first run, the lookup ended as `ok`. What does that prove?
      ko: 첫 번째 실행에서 조회는 `ok`로 끝났습니다. 여기서 확실히 알 수 있는 것은 무엇일까요?
    choices:
      correct:
        text: {en: The function returned the order's true status, ko: 함수가 올바른 상태를 반환했습니다}
        why:
          en: It did here, but a function that returns a wrong value is `ok` too.
          ko: 이번에는 맞았지만, 틀린 값을 반환한 함수도 `ok`로 끝납니다.
      returned:
        text: {en: The function ran and returned something, ko: 함수가 실행되어 무언가를 반환했습니다}
        right: true
        why:
          en: That is all. It says nothing of whether the result was true, or was used.
          ko: 그것뿐입니다. 결과가 맞는지, 답변에 쓰였는지는 알 수 없습니다.
      used:
        text: {en: The answer was written from the result, ko: 답변이 그 결과를 바탕으로 작성됐습니다}
        why:
          en: The outcome is set before the answer exists. Here the answer contradicts the result.
          ko: 처리 결과는 답변이 나오기 전에 정해집니다. 이 실행의 답변은 결과와 어긋납니다.
  third-fault:
    ask:
      en: In the third run, where is the fault?
      ko: 세 번째 실행은 어디에서 잘못됐을까요?
    choices:
      answer:
        text: {en: "Answer: the model misreported the tool's result", ko: "답변: 모델이 결과를 잘못 옮겼습니다"}
        why:
          en: The answer repeats the result word for word. That was the first run's fault.
          ko: 답변은 결과를 글자 그대로 옮겼습니다. 답변이 문제였던 것은 첫 번째 실행입니다.
      execution:
        text: {en: "Execution: the function's result was wrong", ko: "실행: 함수의 결과가 틀렸습니다"}
        right: true
        why:
          en: It is wrong with no model at all. No prompt and no larger model would fix it.
          ko: 모델 없이 호출해도 틀립니다. 프롬프트를 고치거나 더 큰 모델을 써도 소용없습니다.
      selection:
        text: {en: "Selection: the model's call was wrong", ko: "도구 선택: 모델의 호출이 틀렸습니다"}
        why:
          en: It asked the only order tool for ORD-1002, just as it should.
          ko: 하나뿐인 주문 조회 도구에 ORD-1002를 제대로 넘겼습니다.
  forced:
    ask:
      en: A call is required, but the customer gives no order ID. If the server obeys, what is in the reply?
      ko: 호출은 필수인데 고객이 주문 번호를 말하지 않았습니다. 서버가 설정을 따른다면 어떤 응답이 올까요?
    choices:
      asks:
        text: {en: Only a question about the ID, ko: 주문 번호를 되묻는 말뿐인 응답}
        why:
          en: That would be the right reply, and it is the one that `required` forbids.
          ko: 그것이 올바른 응답이지만 `required`가 바로 그 응답을 금지합니다.
      invented:
        text: {en: A call with a guessed order ID, ko: 짐작한 주문 번호를 넣은 호출}
        right: true
        why:
          en: It must call, and the call needs an ID. Whatever it writes there, the customer never said it.
          ko: 호출은 해야 하고 호출에는 주문 번호가 필요합니다. 무엇을 적든 고객이 말한 번호는 아닙니다.
      error:
        text: {en: An error from the server, ko: 정보가 부족하다는 서버의 오류}
        why:
          en: The request is valid. A server does not judge whether a question has enough in it.
          ko: 요청에는 문제가 없습니다. 서버는 질문에 정보가 충분한지 따지지 않습니다.
  what-leaves:
    ask:
      en: A run goes to LangSmith with masking on. Which of these can be read there?
      ko: 마스킹을 켜고 실행을 LangSmith로 보냈습니다. 그곳에서 읽을 수 있는 것은 무엇일까요?
    choices:
      email:
        text: {en: An e-mail address in the question, ko: 질문에 적힌 이메일 주소}
        why:
          en: It fits a pattern, so it is replaced before the trace leaves.
          ko: 패턴에 걸리므로 트레이스를 보내기 전에 가려집니다.
      key:
        text: {en: The model server's API key, ko: 모델 서버의 API 키}
        why:
          en: The key travels in a header to the model's server, and is no part of a trace.
          ko: 키는 헤더에 실려 모델 서버로만 가고 트레이스에는 들어가지 않습니다.
      timings:
        text: {en: "None of the text, only timings", ko: 텍스트는 빼고 소요 시간만}
        why:
          en: Masking replaces a few patterns. All the other text is sent.
          ko: 마스킹은 몇 가지 패턴만 바꿉니다. 나머지 텍스트는 모두 전송됩니다.
      name:
        text: {en: A customer's name in a tool's result, ko: 도구 결과에 든 고객 이름}
        right: true
        why:
          en: No pattern matches a name or a street address. Trace sample data, unless you may share the real thing.
          ko: 이름과 주소는 패턴으로 잡히지 않습니다. 외부에 보내도 되는 데이터가 아니라면 예제 데이터로 추적하세요.
