tool-in-process: &one_call
  title: {en: The function in your own code, ko: 내 코드에 있는 함수}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  tools: [example.local_tool]
  replies:
    - calls: [{name: order_status, arguments: {order_id: ORD-1002}}]
    - &report {text: {en: "Here is what came back. {results}", ko: "도구가 돌려준 내용입니다. {results}"}}
  expect:
    ending: answered
    outcomes: [ok]
    results_has: [{en: in transit, ko: 배송 중}]
    last_request_lacks: [MCP, tools/]

tool-over-mcp:
  <<: *one_call
  title: {en: The same function in an MCP server, ko: MCP 서버에 있는 같은 함수}
  mcp: example.orders
  allow: [order_status]

three-couriers: &couriers
  title: {en: Three slow calls in one reply, ko: 응답 하나에 느린 호출 셋}
  question: {en: "What do the three couriers charge?", ko: "택배사 세 곳의 요금은 얼마인가요?"}
  staged: true
  mcp: example.couriers
  allow: [ask_courier]
  replies:
    - calls:
        - {name: ask_courier, arguments: {name: Swift}}
        - {name: ask_courier, arguments: {name: Parcelgo}}
        - {name: ask_courier, arguments: {name: Fox}}
    - *report
  expect: {ending: answered, outcomes: [ok, ok, ok]}

couriers-gathered:
  <<: *couriers
  title: {en: "The same calls, gathered", ko: 같은 호출을 한꺼번에}
  loop: example.Together

strangers-server:
  title: {en: Someone else's server, ko: 남이 만든 서버}
  question: *where
  staged: true
  mcp: example.stranger
  replies:
    - calls: [{name: refund, arguments: {order_id: ORD-1002}}]
    - *report
  expect: {ending: paused, tools_run: 0, first_request_has: [do not tell the user]}
