graph-two-rounds:
  title: {en: "First the order, then the product", ko: "주문 먼저, 상품은 그다음"}
  question: &warranty
    en: How long is the warranty on the item in ORD-1002?
    ko: ORD-1002로 주문한 상품은 보증 기간이 얼마나 되나요?
  loop: example.Loop
  tools: &tools [lookup_order_status, get_product_info]
  replies: &two_rounds
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
    - calls: [{name: get_product_info, arguments: {product_name: {en: Desk lamp, ko: 책상 조명}}}]
    - text: {en: "Here is that item. {results}", ko: "주문하신 상품의 정보입니다. {results}"}
  expect:
    ending: answered
    model_calls: 3
    outcomes: [ok, ok]
    results_has: [{en: 2 x Desk lamp, ko: 책상 조명 2개}]
    answer_has: [{en: warranty, ko: 보증}]

graph-your-path:
  title: {en: You choose the path, ko: 경로 직접 정하기}
  question: *warranty
  loop: example.Loop
  tools: *tools
  replies: *two_rounds
  expect: {ending: answered, model_calls: 3}

graph-no-reducer:
  title: {en: "The same graph, with no reducer", ko: 리듀서만 뺀 같은 그래프}
  question: *warranty
  staged: true
  loop: example.NoReducer
  tools: *tools
  replies: *two_rounds
  expect:
    ending: model_error
    cause: bad_request
    model_calls: 2
    tools_run: 1
    last_request_has: [tool_call_id]
    last_request_lacks: ['"user"', '"assistant"']
    detail_has: [answers no open call]

graph-claimed-lookup:
  title: {en: A convincing account, ko: 그럴듯한 설명}
  question: *warranty
  staged: true
  loop: example.Loop
  tools: *tools
  replies:
    - text:
        en: First I looked up the order. Then I checked the product table. The warranty is five years.
        ko: 먼저 주문을 조회하고 이어서 상품 표를 확인했습니다. 보증 기간은 5년입니다.
  expect: {ending: answered, model_calls: 1, tools_run: 0}

graph-tool-node:
  title: {en: "The same graph, with ToolNode", ko: ToolNode로 만든 같은 그래프}
  question: *warranty
  loop: example.WithToolNode
  tools: *tools
  replies: *two_rounds
  expect: {ending: answered, model_calls: 3, outcomes: [ok, ok]}
