silent-errors:
  title: {en: Every error is an empty string, ko: 모든 오류를 빈 문자열로}
  question: &three
    en: Where is ORD-9999, what date is 400 days on, and how is Namhae's weather?
    ko: ORD-9999 주문 상태와 400일 뒤 날짜, 남해 날씨를 알려 주세요.
  loop: example.SilentLoop
  tools: &tools [lookup_order_status, calculate_due_date, get_weather]
  weather: down
  replies:
    - &ask
      calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-9999}}
        - {name: calculate_due_date, arguments: {days_after: 400}}
        - {name: get_weather, arguments: {town: {en: Namhae, ko: 남해}}}
    - text:
        en: There is no such order and no such date, and we do not cover Namhae.
        ko: 그런 주문도 그런 날짜도 없고, 남해는 안내하지 않는 지역입니다.
  expect:
    ending: answered
    outcomes: [not_found, invalid_arguments, failed]
    last_request_lacks: ['"status"', '"error"', not_found, ConnectionError]

named-errors:
  title: {en: Each error says what happened, ko: 오류마다 무슨 일인지 알리기}
  question: *three
  tools: *tools
  weather: down
  replies:
    - *ask
    - text: {en: "Here is what came back.\n{results}", ko: "도구가 돌려준 내용입니다.\n{results}"}
  expect:
    ending: answered
    outcomes: [not_found, invalid_arguments, failed]
    tools_run: 2
    results_has: [{en: There is no order ORD-9999, ko: ORD-9999 주문은 없습니다}, "365", {en: the answer is unknown, ko: 답을 알 수 없습니다}]
    last_request_lacks: [did not answer, Traceback]
