prebuilt-order-and-date:
  title: {en: With create_agent, ko: create_agent로 실행}
  question: &question
    en: Where is ORD-1002, and what date is seven days from now?
    ko: ORD-1002 주문 상태와 7일 뒤 날짜를 알려 주세요.
  loop: prebuilt
  tools: &tools [lookup_order_status, calculate_due_date]
  replies: &replies
    - calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
        - {name: calculate_due_date, arguments: {days_after: 7}}
    - text: {en: "Here are both.\n{results}", ko: "두 가지 모두 확인했습니다.\n{results}"}
  expect: &expect {ending: answered, model_calls: 2, tools_run: 2, answer_has: [ORD-1002, "2026-03-16"]}

manual-order-and-date:
  title: {en: With your graph, ko: 직접 만든 그래프로 실행}
  question: *question
  tools: *tools
  replies: *replies
  expect: *expect

prebuilt-bare-raises:
  title: {en: create_agent with no guards, ko: 안전장치 없는 create_agent}
  question: &unknown {en: "Where is order ORD-9999?", ko: "ORD-9999 주문은 지금 어디에 있나요?"}
  loop: prebuilt
  bare: true
  tools: [lookup_order_status]
  replies: &report
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-9999}}]
    - text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}
  expect: {ending: crashed, model_calls: 1, tools_run: 1, detail_has: [NotFound]}

prebuilt-guarded-raises:
  title: {en: create_agent with our guards, ko: 안전장치를 단 create_agent}
  question: *unknown
  loop: prebuilt
  tools: [lookup_order_status]
  replies: *report
  expect: {ending: answered, model_calls: 2, outcomes: [not_found], answer_has: [ORD-9999]}
