book-a-room:
  title: {en: A write that waits, ko: 승인을 기다리는 쓰기}
  question: &book {en: "Book a room in Namhae for 2026-03-14.", ko: "2026-03-14에 남해에 방을 하나 예약해 주세요."}
  tools: [book_room]
  replies:
    - calls: [{name: book_room, arguments: &stay {town: &namhae {en: Namhae, ko: 남해}, night: "2026-03-14"}}]
    - &report {text: {en: "Here is what came back. {results}", ko: "도구가 돌려준 내용입니다. {results}"}}
  expect: {ending: paused, finish_reasons: [tool_calls], tools_run: 0, bookings: 0}

late-confirmation:
  title: {en: The confirmation comes late, ko: 늦게 오는 예약 확인}
  question: *book
  staged: true
  tools: [example.book_slowly, example.list_bookings]
  budget: {tool_seconds: 1}
  replies:
    - calls: [{name: book_slowly, arguments: *stay}]
    - calls: [{name: list_bookings, arguments: {}}]
    - text: {en: "I checked. {results}", ko: "확인해 보았습니다. {results}"}
  expect: {decisions: [approve], ending: answered, outcomes: [timeout, ok], bookings: 1, answer_has: [BK-001]}

keyed-retry:
  title: {en: "The same retry, with a key", ko: 키를 붙인 재시도}
  question:
    en: Book a room in Namhae for 2026-03-14, for trip TRIP-42.
    ko: 출장 번호 TRIP-42로 2026-03-14에 남해에 방을 하나 예약해 주세요.
  staged: true
  tools: [book_room]
  replies:
    - &keyed {calls: [{name: book_room, arguments: {town: *namhae, night: "2026-03-14", booking_key: TRIP-42}}]}
    - *keyed
    - *report
  expect:
    decisions: [approve, approve]
    ending: answered
    tools_run: 2
    bookings: 1
    answer_has: [BK-001]
    results_lacks: [BK-002]

own-key:
  title: {en: Your code supplies the key, ko: 키는 내 코드가 넣습니다}
  question: *book
  staged: true
  tools: [example.book_for_trip]
  context: {trip: TRIP-42}
  replies:
    - &unkeyed {calls: [{name: book_for_trip, arguments: *stay}]}
    - *unkeyed
    - *report
  expect:
    decisions: [approve, approve]
    ending: answered
    tools_run: 2
    bookings: 1
    last_request_lacks: [booking_key, TRIP-42]
