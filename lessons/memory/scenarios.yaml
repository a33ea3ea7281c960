chat-forgets:
  title: {en: "Read, run, print", ko: "입력받고, 실행하고, 출력하기"}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  tools: &tools [lookup_order_status, calculate_due_date]
  memory: false
  replies: &look_up
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
    - text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}
  then:
    - question: &when {en: "And when should I follow up on that order?", ko: "그 주문은 언제 다시 확인하면 될까요?"}
      replies:
        - text: {en: "Which order do you mean?", ko: "어느 주문을 말씀하시는 건가요?"}
  expect: {ending: answered, model_calls: 3, last_request_lacks: [ORD-1002, tool_call_id]}

chat-remembers:
  title: {en: With a checkpointer, ko: 체크포인터를 단 루프}
  question: *where
  tools: *tools
  replies: *look_up
  then:
    - &follow_up
      question: *when
      replies:
        - calls: [{name: calculate_due_date, arguments: {days_after: 7}}]
        - text:
            en: "Check on ORD-1002 again in a week. {results}"
            ko: "ORD-1002는 일주일 뒤에 다시 확인해 보세요. {results}"
  expect: {ending: answered, model_calls: 4, last_request_has: [*where], answer_has: ["2026-03-16"]}

window-full:
  title: {en: The history no longer fits, ko: 기록이 더는 들어가지 않을 때}
  question: *where
  staged: true
  tools: *tools
  replies: *look_up
  then: [{question: *when, replies: [{status: 400, too_long: true}]}]
  expect: {ending: model_error, cause: context_full, model_calls: 3, detail_has: [HTTP 400]}

last-three-messages:
  title: {en: Send only the last three messages, ko: 최근 메시지 세 개만 보내기}
  question: *where
  staged: true
  loop: example.LastThree
  tools: *tools
  replies: *look_up
  then: [*follow_up]
  expect: {ending: model_error, cause: bad_request, model_calls: 3, detail_has: [HTTP 400, answers no open call]}

last-two-questions:
  title: {en: Send only the last two questions, ko: 최근 질문 두 개부터만 보내기}
  question: *where
  loop: example.LastTwoQuestions
  tools: *tools
  replies: *look_up
  then:
    - *follow_up
    - question: {en: "Thank you!", ko: "고마워요!"}
      replies:
        - text: {en: You are welcome!, ko: 도움이 되어 기쁩니다!}
  expect:
    ending: answered
    model_calls: 5
    last_request_has: [*when]
    last_request_lacks: [*where, {en: in transit, ko: 배송 중}]
