four-model-calls:
  title: {en: At most 4 model calls, ko: 모델 호출은 4번까지}
  question: &far {en: "What date is 500 days from now?", ko: "오늘부터 500일 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  budget: {model_calls: 4}
  replies: &stubborn
    - {calls: [{name: calculate_due_date, arguments: {days_after: 500}}], repeat: true}
  expect:
    ending: limit
    cause: model_calls
    model_calls: 4
    tools_run: 0
    results_has: ["365"]
    first_request_has: [{en: rather than repeat it, ko: 반복하지 말고}]

eight-model-calls:
  title: {en: At most 8 model calls, ko: 모델 호출은 8번까지}
  question: *far
  staged: true
  tools: [calculate_due_date]
  budget: {model_calls: 8}
  replies: *stubborn
  expect: {ending: limit, cause: model_calls, model_calls: 8, tools_run: 0}

cause-fixed:
  title: {en: "A wider tool, and still at most 4 model calls", ko: "범위를 넓힌 도구, 모델 호출은 그대로 4번까지"}
  question: *far
  tools: [example.calculate_far_date]
  budget: {model_calls: 4}
  replies:
    - calls: [{name: calculate_far_date, arguments: {days_after: 500}}]
    - text: {en: "That is {results}.", ko: "{results}입니다."}
  expect: {ending: answered, model_calls: 2, outcomes: [ok], answer_has: ["2027-07-22"]}

out-of-tokens:
  title: {en: "A limit of 3,000 tokens", ko: "토큰 한도 3,000개"}
  question: {en: "Read all of handbook.md.", ko: "handbook.md를 끝까지 읽어 주세요."}
  staged: true
  tools: [read_project_note]
  budget: {tokens: 3000}
  replies:
    - {calls: [{name: read_project_note, arguments: {filename: handbook.md}}], repeat: true}
  expect: {ending: limit, cause: tokens, model_calls: 3}

out-of-time:
  title: {en: "A limit of 5 seconds, and 1 for each tool call", ko: "전체 5초, 도구 호출마다 1초"}
  question: {en: "What is the weather in Namhae?", ko: "남해 날씨는 어떤가요?"}
  staged: true
  tools: [get_weather]
  weather: slow
  budget: {seconds: 5, tool_seconds: 1}
  replies:
    - {calls: [{name: get_weather, arguments: {town: {en: Namhae, ko: 남해}}}], repeat: true}
  expect: {ending: limit, cause: seconds}

says-nothing: &after_a_result
  title: {en: An empty reply, ko: 빈 응답}
  question: {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  staged: true
  tools: [lookup_order_status]
  replies:
    - &look_up {calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]}
    - {text: ""}
  expect: {ending: no_answer, tools_run: 1, finish_reasons: [tool_calls, stop]}

server-overloaded:
  <<: *after_a_result
  title: {en: An overloaded server, ko: 과부하에 걸린 서버}
  replies: [*look_up, {status: 503, text: {en: The server is overloaded., ko: 서버가 과부하 상태입니다.}}]
  expect: {ending: model_error, cause: server_error, tools_run: 1, detail_has: [HTTP 503]}
