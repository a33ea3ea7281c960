bound-call:
  title: {en: With bind_tools, ko: bind_tools를 쓸 때}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  loop: example.AskOnly
  tools: [lookup_order_status]
  replies:
    - calls: &look_up [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
  expect:
    ending: paused
    model_calls: 1
    tools_run: 0
    finish_reasons: [tool_calls]
    first_request_has: ['"tools"']
    first_request_lacks: [tool_choice]

unbound-question:
  title: {en: Without bind_tools, ko: bind_tools를 쓰지 않을 때}
  question: *where
  loop: example.OneNode
  tools: []
  replies:
    - text: {en: I cannot see the shop's orders., ko: 저는 주문 내역을 볼 수 없습니다.}
  expect: {ending: answered, calls: [], first_request_lacks: ['"tools"']}

bound-text-and-calls:
  title: {en: Text and calls, ko: 텍스트와 호출이 함께}
  question: {en: "Where are ORD-1001 and ORD-1002?", ko: "ORD-1001과 ORD-1002는 지금 어디에 있나요?"}
  loop: example.AskOnly
  tools: [lookup_order_status]
  replies:
    - text: {en: Let me check both., ko: 두 건 모두 확인해 보겠습니다.}
      calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1001}}
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
  expect: {ending: paused, tools_run: 0, calls: [lookup_order_status, lookup_order_status]}

bound-no-call:
  title: {en: No call, ko: 호출 없음}
  question: {en: "Where is my order?", ko: "제 주문은 지금 어디에 있나요?"}
  loop: example.AskOnly
  tools: [lookup_order_status]
  replies:
    - text: {en: "What is your order ID?", ko: "주문 번호를 알려 주시겠어요?"}
  expect: {ending: answered, calls: [], finish_reasons: [stop], first_request_has: ['"tools"']}

choice-obeyed:
  title: {en: A server that obeys, ko: 지시를 따르는 서버}
  question: *where
  loop: example.DemandCall
  tools: [lookup_order_status]
  replies:
    - calls: *look_up
  expect: {ending: paused, tools_run: 0, calls: [lookup_order_status], first_request_has: [tool_choice]}

choice-ignored:
  title: {en: A server that ignores it, ko: 지시를 무시하는 서버}
  question: *where
  staged: true
  loop: example.DemandCall
  tools: [lookup_order_status]
  replies:
    - text: {en: It should be with you soon., ko: 곧 도착할 예정입니다.}
  expect:
    ending: crashed
    calls: []
    finish_reasons: [stop]
    first_request_has: [tool_choice]
    detail_has: [ChoiceIgnored]
