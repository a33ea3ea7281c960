forty-tools: &invoice
  title: {en: Forty tools, ko: 도구 마흔 개}
  question: {en: "How much is the invoice for ORD-1002, and when is it due?", ko: "ORD-1002의 청구 금액과 납부 기한을 알려 주세요."}
  format: chat
  staged: true
  tools: [example.FORTY]
  replies:
    - &both
      calls:
        - &amount {name: get_invoice_amount, arguments: {order_id: ORD-1002}}
        - &deadline {name: get_invoice_deadline, arguments: {order_id: ORD-1002}}
    - &answer {text: {en: "It is 58.00 USD, due on 2026-03-16.", ko: "청구 금액은 58.00 USD이고 납부 기한은 2026-03-16입니다."}}
  expect: &answered {ending: answered, model_calls: 2, outcomes: [ok, ok], results_has: [58.00 USD, "2026-03-16"]}

tools-by-search:
  <<: *invoice
  title: {en: A few by search, ko: 검색으로 몇 개만}
  loop: example.Searching
  tools: [example.find_tools, example.FORTY]
  replies:
    - calls: [{name: find_tools, arguments: {words: invoice amount deadline}}]
    - *both
    - *answer
  expect:
    <<: *answered
    model_calls: 3
    outcomes: [ok, ok, ok]
    first_request_lacks: [get_invoice]
    last_request_lacks: [get_parcel]

second-agent:
  <<: *invoice
  title: {en: A second agent, ko: 두 번째 에이전트}
  loop: example.Handoff
  tools: [example.transfer, example.FORTY]
  system_prompt: &desk {en: You are the front desk. Transfer each question to a team., ko: 안내 담당입니다. 질문을 알맞은 팀에 넘기세요.}
  context:
    team_prompt: {en: "You are the {} team. Use tools.", ko: "{} 팀 담당입니다. 도구를 사용하세요."}
  replies:
    - calls: [{name: transfer, arguments: {team: billing}}]
    - *both
    - *answer
  expect:
    <<: *answered
    model_calls: 3
    outcomes: [ok, ok, ok]
    first_request_has: [*desk]
    first_request_lacks: [get_invoice]
    last_request_has: [{en: the billing team, ko: billing 팀}, get_payment_owner]
    last_request_lacks: [*desk, get_parcel]

one-call-at-a-time:
  <<: *invoice
  title: {en: One call in each reply, ko: 응답마다 호출 하나}
  loop: example.OneAtATime
  replies: [{calls: [*amount]}, {calls: [*deadline]}, *answer]
  expect: {<<: *answered, model_calls: 3, first_request_has: ['"parallel_tool_calls": false']}

only-appending: &histories
  <<: *invoice
  title: {en: Only appending, ko: 덧붙이기만 하기}
  question: {en: "When was order ORD-1002 last checked?", ko: "ORD-1002 주문을 마지막으로 확인한 날은 언제인가요?"}
  replies:
    - calls: [{name: get_order_history, arguments: {order_id: ORD-1002}}]
    - text: {en: On 2026-02-28., ko: 2026-02-28입니다.}
  then:
    - question: {en: "And the parcel and the payment for ORD-1002?", ko: "ORD-1002의 배송과 결제는요?"}
      replies:
        - calls: [{name: get_parcel_history, arguments: {order_id: ORD-1002}}]
        - calls: [{name: get_payment_history, arguments: {order_id: ORD-1002}}]
        - text: {en: Both on 2026-02-28., ko: 둘 다 2026-02-28입니다.}
  expect: &read {ending: answered, model_calls: 5, outcomes: [ok, ok, ok], last_request_has: [order.history]}

old-results-cleared:
  <<: *histories
  title: {en: Clearing old results, ko: 오래된 결과 비우기}
  loop: example.Clearing
  expect: {<<: *read, last_request_has: ["[cleared]", parcel.history], last_request_lacks: [order.history]}

history-trimmed:
  <<: *histories
  title: {en: Trimming the history, ko: 대화 기록 앞부분 자르기}
  loop: example.Trimming
  expect: {<<: *read, last_request_has: [parcel.history], last_request_lacks: [order.history]}

tools-withdrawn:
  <<: *histories
  title: {en: Removing each used tool, ko: 쓴 도구를 목록에서 빼기}
  loop: example.Withdrawing
  expect: {<<: *read, last_request_lacks: [Get the history of the order]}
