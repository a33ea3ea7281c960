# With `bare`, the loop gets the server's own chunks, and not the lab's repaired copy.
calls-interleave: &two_calls
  title: {en: Two calls in one stream, ko: 스트림 하나에 호출 둘}
  question:
    en: Where is ORD-1002, and what date is 300 days from now?
    ko: ORD-1002는 어디에 있고, 오늘부터 300일 뒤는 며칠인가요?
  format: chat
  bare: true
  loop: example.Streaming
  tools: [lookup_order_status, calculate_due_date]
  replies:
    - &asks
      text: {en: Let me check both., ko: 둘 다 확인해 보겠습니다.}
      interleaved: true
      calls:
        - &look_up {name: lookup_order_status, arguments: {order_id: ORD-1002}}
        - &count {name: calculate_due_date, arguments: {days_after: 300}}
    - &report {text: {en: "Here is what came back. {results}", ko: "도구가 돌려준 내용입니다. {results}"}}
  expect: &both {ending: answered, outcomes: [ok, ok], answer_has: [ORD-1002, "2027-01-03"]}

runs-too-early:
  <<: *two_calls
  title: {en: A loop that does not wait, ko: 기다리지 않는 루프}
  question: {en: "What date is 300 days from now?", ko: "오늘부터 300일 뒤는 며칠인가요?"}
  loop: example.Eager
  replies:
    - calls: [*count]
    - *report
  expect: {ending: answered, outcomes: [ok], results_has: ["2026-03-12"], results_lacks: ["2027-01-03"]}

stream-cut-off:
  <<: *two_calls
  title: {en: Out of tokens in the second call, ko: 두 번째 호출에서 토큰이 바닥난 응답}
  replies:
    - <<: *asks
      calls: &unfinished [*look_up, {name: calculate_due_date, arguments: '{"days_after": 30'}]
      finish_reason: length
  expect: {ending: truncated, finish_reasons: [length], tools_run: 0}

stream-breaks-off:
  <<: *two_calls
  title: {en: The connection drops, ko: 도중에 끊긴 연결}
  replies:
    - {<<: *asks, calls: *unfinished, dropped: true}
  expect: {ending: model_error, cause: dropped, finish_reasons: [null], tools_run: 0}

streamed-graph:
  <<: *two_calls
  title: {en: The same reply inside a graph, ko: 그래프 안에서 받은 같은 응답}
  bare: false
  loop: manual
  expect: *both
