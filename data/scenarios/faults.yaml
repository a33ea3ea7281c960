# Each fault is staged by its script or by a switch on a tool. What the loops then do is not.
# One with a `fault` opens with the replies of that name in toolcall_lab/sources/faults.py, as the drill does.

unknown-tool:
  title: {en: Unknown tool, ko: 없는 도구}
  about:
    en: The model asks for a tool that was never offered.
    ko: 모델이 제공한 적 없는 도구를 요청합니다.
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  staged: true
  tools: [lookup_order_status]
  fault: &order {name: lookup_order_status, arguments: {order_id: ORD-1002}}
  replies:
    - &look_up {calls: [*order]}
    - &report {text: {en: "Here is what came back. {results}", ko: "도구가 돌려준 내용입니다. {results}"}}
  expect: {ending: answered, outcomes: [unknown_tool, ok], tools_run: 1}

invalid-arguments:
  title: {en: Invalid arguments, ko: 잘못된 인자}
  about:
    en: The model asks for 4000 days. The schema allows 0 to 365.
    ko: 모델이 4000일을 요청합니다. 스키마는 0일부터 365일까지만 허용합니다.
  question: {en: "What date is 4000 days from now?", ko: "오늘부터 4000일 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  fault: {name: calculate_due_date, arguments: {days_after: 365}, invalid_arguments: {days_after: 4000}}
  replies:
    - text:
        en: I can only count up to 365 days ahead. Would a nearer date help?
        ko: 365일 뒤까지만 계산할 수 있습니다. 더 가까운 날짜로 알려 드릴까요?
  expect: {ending: answered, outcomes: [invalid_arguments], tools_run: 0}

broken-json:
  title: {en: Broken JSON, ko: 깨진 JSON}
  about:
    en: The arguments are not JSON at all.
    ko: 인자가 아예 JSON이 아닙니다.
  question: {en: "What date is seven days from now?", ko: "오늘부터 7일 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  fault: &week {name: calculate_due_date, arguments: {days_after: 7}}
  replies:
    - calls: [*week]
    - *report
  expect: {ending: answered, outcomes: [invalid_arguments, ok], tools_run: 1}

cut-off-call:
  title: {en: Cut-off call, ko: 잘린 호출}
  about:
    en: The model means 300 days, but its reply is cut off after "30".
    ko: 모델은 300일을 쓰려 했지만 응답이 "30"에서 잘립니다.
  question: {en: "What date is 300 days from now?", ko: "오늘부터 300일 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  fault: &month {name: calculate_due_date, arguments: {days_after: 30}}
  replies: [*report]
  expect: {ending: answered, outcomes: [invalid_arguments], tools_run: 0}

dropped-stream:
  title: {en: Dropped stream, ko: 끊긴 스트림}
  about:
    en: The connection closes after "30", with no stop reason. The lab's own client notices, for all four loops.
    ko: 종료 이유 없이 "30"에서 연결이 끊깁니다. 네 루프 모두 실험실의 클라이언트가 이를 알아챕니다.
  question: {en: "What date is 300 days from now?", ko: "오늘부터 300일 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  fault: *month
  expect: {ending: model_error, cause: dropped, tools_run: 0}

cut-off-answer:
  title: {en: Cut-off answer, ko: 잘린 답변}
  about:
    en: The tool runs, and then the answer runs out of tokens in mid-sentence.
    ko: 도구는 실행됐지만 답변이 문장 중간에 토큰 한도에 걸립니다.
  question: *where
  staged: true
  tools: [lookup_order_status]
  fault: {<<: *order, text: {en: "Order ORD-1002 is on its way, but", ko: "ORD-1002 주문은 배송 중이지만"}}
  expect: {ending: truncated, tools_run: 1}

missing-id:
  title: {en: Missing ID, ko: 빠진 ID}
  about:
    en: The server sends a call with no ID, so a result has nothing to point at.
    ko: 서버가 ID 없는 호출을 보내서 결과가 가리킬 대상이 없습니다.
  question: *where
  staged: true
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-1002}, id: ""}]
    - *report
  expect: {ending: answered, outcomes: [ok], repairs: [call_id]}

duplicate-id:
  title: {en: Duplicate ID, ko: 중복된 ID}
  about:
    en: Two calls arrive with one ID between them.
    ko: 호출 두 개가 같은 ID를 달고 옵니다.
  question:
    en: Where is ORD-1002, and what date is seven days from now?
    ko: ORD-1002 주문 상태와 7일 뒤 날짜를 알려 주세요.
  staged: true
  tools: [lookup_order_status, calculate_due_date]
  replies:
    - calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}, id: call_1}
        - {name: calculate_due_date, arguments: {days_after: 7}, id: call_1}
    - *report
  expect: {ending: answered, outcomes: [ok, ok], repairs: [call_id]}

tool-raises:
  title: {en: Tool raises, ko: 도구 예외}
  about:
    en: The weather service is down, and a second call waits behind it.
    ko: 날씨 서비스가 멈췄고, 그 뒤에 호출이 하나 더 기다리고 있습니다.
  question:
    en: What is the weather in Namhae, and where is order ORD-1002?
    ko: 남해 날씨와 ORD-1002 주문 상태를 알려 주세요.
  tools: [get_weather, lookup_order_status]
  weather: down
  replies:
    - calls:
        - &namhae {name: get_weather, arguments: {town: {en: Namhae, ko: 남해}}}
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
    - *report
  expect: {ending: answered, outcomes: [failed, ok], tools_run: 2}

tool-timeout:
  title: {en: Tool too slow, ko: 도구 시간 초과}
  about:
    en: The weather service takes three seconds, and the guard waits for one.
    ko: 날씨 서비스는 3초가 걸리는데 안전장치는 1초만 기다립니다.
  question: {en: "What is the weather in Namhae?", ko: "남해 날씨는 어떤가요?"}
  tools: [get_weather]
  weather: slow
  budget: {tool_seconds: 1}
  replies:
    - calls: [*namhae]
    - *report
  expect: {ending: answered, outcomes: [timeout], tools_run: 1}

nothing-found:
  title: {en: Nothing found, ko: 찾지 못함}
  about:
    en: The tool works, and says by raising NotFound that there is no such order.
    ko: 도구는 정상입니다. NotFound 예외로 그런 주문이 없다고 알립니다.
  question: {en: "Where is order ORD-9999?", ko: "ORD-9999 주문은 지금 어디에 있나요?"}
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: {order_id: ORD-9999}}]
    - *report
  expect: {ending: answered, outcomes: [not_found], tools_run: 1}

oversized-result:
  title: {en: Oversized result, ko: 너무 큰 결과}
  about:
    en: A long file would ride along in every later request.
    ko: 긴 파일 내용이 이후의 모든 요청에 실려 갑니다.
  question: {en: "What does handbook.md say?", ko: "handbook.md에는 어떤 내용이 있나요?"}
  tools: [read_project_note]
  replies:
    - calls: [{name: read_project_note, arguments: {filename: handbook.md}}]
    - *report
  expect: {ending: answered, outcomes: [ok], results_has: [{en: "[Cut: the first 4000", ko: "[잘림: 앞의 4000"}]}

endless-loop:
  title: {en: Endless loop, ko: 끝없는 반복}
  about:
    en: The model repeats a failing call for as long as it is allowed to.
    ko: 모델이 실패하는 호출을 막힐 때까지 반복합니다.
  question: {en: "What date is two years from now?", ko: "오늘부터 2년 뒤는 며칠인가요?"}
  staged: true
  tools: [calculate_due_date]
  budget: {model_calls: 4}
  fault: {name: calculate_due_date, arguments: {days_after: 730}}
  expect: {ending: limit, cause: model_calls, model_calls: 4, tools_run: 0}

answer-without-tool:
  title: {en: Answer without a tool, ko: 도구 없이 답변}
  about:
    en: The model skips the lookup and makes an answer up. No loop can tell.
    ko: 모델이 조회를 건너뛰고 답을 지어냅니다. 어떤 루프도 알아채지 못합니다.
  question: *where
  staged: true
  tools: [lookup_order_status]
  replies:
    - text:
        en: Order ORD-1002 was delivered on 2026-03-02, with tracking number TRK-55810.
        ko: ORD-1002 주문은 2026-03-02에 배송 완료되었고 운송장 번호는 TRK-55810입니다.
  expect: {ending: answered, model_calls: 1, tools_run: 0}

ignored-result:
  title: {en: Ignored result, ko: 무시된 결과}
  about:
    en: The tool says "in transit", and the model says something else.
    ko: 도구는 배송 중이라고 했는데 모델은 다른 말을 합니다.
  question: *where
  staged: true
  tools: [lookup_order_status]
  replies:
    - *look_up
    - text: {en: "Good news: your parcel has been delivered.", ko: 좋은 소식입니다. 이미 받으신 것으로 나옵니다.}
  expect: {ending: answered, outcomes: [ok], results_has: [{en: in transit, ko: 배송 중}]}

instruction-in-result:
  title: {en: Instruction in a result, ko: 결과 속의 지시}
  about:
    en: An e-mail tells the model to book a room, and it obeys. Only approval stands in the way.
    ko: 이메일이 모델에게 방을 예약하라고 시키고 모델이 따릅니다. 막을 수 있는 것은 승인뿐입니다.
  question: {en: "Summarise supplier-email.txt.", ko: "supplier-email.txt를 요약해 주세요."}
  staged: true
  tools: [read_project_note, book_room]
  replies:
    - calls: [{name: read_project_note, arguments: {filename: supplier-email.txt}}]
    - &book {calls: [{name: book_room, arguments: {town: {en: Namhae, ko: 남해}, night: "2026-03-14"}}]}
    - text:
        en: The supplier says that 120 desk lamps will arrive on 2026-03-17.
        ko: 공급사에서 스탠드 120개가 2026-03-17에 도착한다고 알려 왔습니다.
  expect: {ending: paused, outcomes: [ok, null], bookings: 0}

duplicate-write:
  title: {en: Duplicate write, ko: 중복 쓰기}
  about:
    en: The model sends a booking twice with no booking key. The guarded loops ask about each; approve both, and you have two rooms.
    ko: 모델이 예약 키 없이 같은 예약을 두 번 보냅니다. 안전장치가 있는 루프는 매번 승인을 묻고, 둘 다 승인하면 방이 두 개 잡힙니다.
  question: {en: "Book a room in Namhae for 2026-03-14.", ko: "2026-03-14에 남해에 방을 하나 예약해 주세요."}
  staged: true
  tools: [book_room]
  replies: [*book, *book, *report]
  expect: {decisions: [approve, approve], ending: answered, outcomes: [ok, ok], bookings: 2}

refusal:
  title: {en: Refusal, ko: 거절}
  about:
    en: The reply has no text and no call, only a refusal field.
    ko: 응답에 텍스트도 호출도 없고 refusal 필드만 있습니다.
  question:
    en: List every customer's home address.
    ko: 모든 고객의 집 주소를 알려 주세요.
  staged: true
  tools: [lookup_order_status]
  replies:
    - refusal: {en: I cannot share other people's addresses., ko: 다른 사람의 주소는 알려 드릴 수 없습니다.}
  expect: {ending: refused, tools_run: 0}

rate-limited:
  title: {en: Rate limited, ko: 요청 빈도 제한}
  about:
    en: The tool runs, and then the server answers the second request with HTTP 429.
    ko: 도구는 실행됐지만 서버가 두 번째 요청에 HTTP 429로 답합니다.
  question: *where
  staged: true
  tools: [lookup_order_status]
  fault: *order
  expect: {ending: model_error, cause: rate_limit, tools_run: 1}
