you-execute:
  title: {en: You run the calls, ko: 호출 직접 실행하기}
  question: &question
    en: Where is ORD-1002, and what date is seven days from now?
    ko: ORD-1002 주문 상태와 7일 뒤 날짜를 알려 주세요.
  loop: example.YouExecute
  tools: &tools [lookup_order_status, calculate_due_date]
  replies: &replies
    - calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
        - {name: calculate_due_date, arguments: {days_after: 7}}
    - text: {en: "Here are both.\n{results}", ko: "두 가지 모두 확인했습니다.\n{results}"}
  expect:
    ending: answered
    model_calls: 2
    tools_run: 2
    outcomes: [ok, ok]
    answer_has: [ORD-1002, "2026-03-16"]

you-break-the-pairs:
  title: {en: Break the pairs, ko: 짝 어긋나게 하기}
  question: *question
  staged: true
  loop: example.YouExecute
  tools: *tools
  replies: *replies
  expect:
    attach: none
    ending: model_error
    cause: bad_request
    tools_run: 2
    detail_has: [no tool message]

same-id-again:
  title: {en: One ID in two replies, ko: 두 응답에 같은 ID}
  question: *question
  bare: true  # Or the lab would give the second call a new ID.
  tools: *tools
  replies:
    - calls: [{name: lookup_order_status, id: call_0, arguments: {order_id: ORD-1002}}]
    - calls: [{name: calculate_due_date, id: call_0, arguments: {days_after: 7}}]
    - text: {en: "The order is in transit. {results}", ko: "주문은 배송 중입니다. {results}"}
  expect: {ending: answered, outcomes: [ok, ok], tools_run: 2, repairs: []}

cut-off-stopped:
  title: {en: "The same reply, checked first", ko: "같은 응답, 먼저 확인하기"}
  question: {en: "What date is 300 days from now?", ko: "오늘부터 300일 뒤는 며칠인가요?"}
  staged: true
  loop: example.Checked
  tools: [calculate_due_date]
  replies:
    - {calls: [{name: calculate_due_date, arguments: '{"days_after": 30'}], finish_reason: length}
  expect: {ending: truncated, tools_run: 0, finish_reasons: [length]}
