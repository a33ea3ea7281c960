complaint-one:
  title: {en: The first complaint, ko: 첫 번째 오답}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  staged: true
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
    - text: {en: "Good news: your parcel has been delivered.", ko: 좋은 소식입니다. 이미 받으신 것으로 나옵니다.}
  expect: {ending: answered, outcomes: [ok], results_has: [&in_transit {en: in transit, ko: 배송 중}]}

complaint-two:
  title: {en: The second complaint, ko: 두 번째 오답}
  question: *where
  staged: true
  tools: [lookup_order_status]
  replies:
    - text: {en: "I checked: it was delivered on 2026-03-02.", ko: 확인해 보니 2026-03-02에 배송이 끝났습니다.}
  expect: {ending: answered, model_calls: 1, tools_run: 0}

complaint-three:
  title: {en: The third complaint, ko: 세 번째 오답}
  question: *where
  tools: [example.find_order]
  replies:
    - calls: [{name: find_order, arguments: {order_id: ORD-1002}}]
    - &report {text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}}
  expect:
    ending: answered
    outcomes: [ok]
    answer_has: [{en: being prepared, ko: 상품 준비 중}]
    results_lacks: [*in_transit]

forced-lookup:
  title: {en: A forced call, ko: 강제한 호출}
  question: {en: "Where is my parcel?", ko: "제 택배는 지금 어디에 있나요?"}
  loop: example.ForcedCall
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1001}}]
    - *report
  expect: {ending: answered, outcomes: [ok], first_request_has: [tool_choice, Such as ORD-1001]}

key-missing:
  title: {en: The server answers 401, ko: 서버가 401로 답할 때}
  question: *where
  staged: true
  tools: [lookup_order_status]
  replies:
    - {status: 401, text: Unauthorized.}
  expect: {ending: model_error, cause: no_key, tools_run: 0, detail_has: [HTTP 401]}
