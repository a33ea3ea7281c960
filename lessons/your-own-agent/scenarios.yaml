naive-loop: &slips
  title: {en: A loop with no guards, ko: 안전장치 없는 루프}
  question: {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  staged: true
  bare: true
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: "order_id = ORD-1002"}]
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
    - text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}
  expect: {ending: no_answer, model_calls: 1, tools_run: 0}

finished-loop:
  <<: *slips
  title: {en: "The finished project, on the same replies", ko: 같은 응답을 받은 완성본}
  loop: example.Finished
  bare: false
  format: chat
  expect: {ending: answered, outcomes: [invalid_arguments, ok], tools_run: 1}
