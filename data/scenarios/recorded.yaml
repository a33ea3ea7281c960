# The replies are a real model's, from data/recordings/. They are never edited: scripts/record.py replaces them.

vague-description:
  title: {en: Vague descriptions, ko: 모호한 설명}
  about:
    en: The descriptions say next to nothing. A real model asks the date tool about annual leave, and concludes that staff get 260 days.
    ko: 도구 설명에 내용이 거의 없습니다. 이 한국어 질문에서는 실제 모델이 맞는 도구를 골랐지만, 영어 답변에 결과에 없는 리모컨 기능을 지어냈습니다. 도구를 잘못 고르는 모습은 영어 녹화에 있습니다.
  question: &staff
    en: How many days of annual leave do our staff get?
    ko: 웹캠 재고가 몇 개 남았나요?
  recorded: true
  tools: &three [calculate_due_date, get_product_info, search_company_faq]
  descriptions:
    calculate_due_date: Does a calculation.
    get_product_info: Returns details about an item.
    search_company_faq: Searches for information.
  expect:
    ending: answered
    calls: [{en: calculate_due_date, ko: get_product_info}]
    outcomes: [ok]
    answer_has: [{en: 260 days, ko: remote control}]

precise-description:
  title: {en: Precise descriptions, ko: 정확한 설명}
  about:
    en: The same model, question and tools. Only the descriptions differ, and now it searches the staff FAQ.
    ko: 모델도 질문도 도구도 같고 설명만 다릅니다. 고른 도구도 재고 수량도 같습니다. 작은 모델이라 답변은 영어로 하고, 이번에는 웹캠을 컴퓨터라고 잘못 옮깁니다.
  question: *staff
  recorded: true
  tools: *three
  expect:
    ending: answered
    calls: [{en: search_company_faq, ko: get_product_info}]
    outcomes: [ok]
    answer_has: [{en: 15 days, ko: 47 units of a computer}]
    answer_lacks: [remote control]

needless-call:
  title: {en: A needless call, ko: 필요 없는 호출}
  about:
    en: The user only says hello. A real model makes up an order ID, looks it up, and reports on a stranger's order.
    ko: 인사만 했는데 실제 모델이 주문 번호를 지어내 조회하고, 남의 주문 상태를 영어로 알려 줍니다.
  question: {en: "Hello! How are you?", ko: "안녕하세요! 반갑습니다."}
  recorded: true
  tools: [lookup_order_status]
  expect: {ending: answered, calls: [lookup_order_status], outcomes: [ok], answer_has: [ORD-1234]}

real-ignored-result:
  title: {en: A real ignored result, ko: 실제로 무시된 결과}
  about:
    en: One call has bad arguments, and the other finds the order. A real model then says that it cannot look orders up.
    ko: 호출 두 개가 모두 성공합니다. 그런데 실제 모델의 영어 답변에는 주문 상태도 날짜도 없습니다.
  question:
    en: Where is ORD-1002? Also, what is today's date?
    ko: ORD-1002 주문 상태와, 다시 확인할 7일 뒤 날짜를 알려 주세요.
  recorded: true
  tools: [lookup_order_status, calculate_due_date]
  expect:
    ending: answered
    calls: [lookup_order_status, calculate_due_date]
    outcomes: [ok, {en: invalid_arguments, ko: ok}]
    results_has: [{en: in transit, ko: 배송 중}]
    answer_lacks: [transit, 배송 중, "2026"]

real-no-tool:
  title: {en: A real model with no tool, ko: 도구가 없는 실제 모델}
  about:
    en: With no tool on offer, a real model says that it has no access to orders.
    ko: 도구를 주지 않자 실제 모델이 아무것도 조회하지 않고 제품이 없다고 지어냅니다.
  question: {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  recorded: true
  tools: []
  expect:
    ending: answered
    model_calls: 1
    tools_run: 0
    answer_has: [{en: "don't have access", ko: 제품이 없습니다}]

real-towns-from-memory:
  title: {en: A town from memory, ko: 기억에서 꺼낸 지명}
  about:
    en: A real model skips the search and asks for the weather in Brighton, which the travel desk does not cover.
    ko: 실제 모델이 검색을 건너뛰고, 여행 데스크에서 다루지 않는 마르세유의 날씨를 요청합니다. 답변은 영어로 합니다.
  question: {en: "Which seaside town has good weather?", ko: "날씨가 좋은 바닷가 마을은 어디인가요?"}
  recorded: true
  tools: [search_travel_info, get_weather]
  expect:
    ending: answered
    calls: [get_weather]
    outcomes: [not_found]
    answer_has: [{en: Brighton, ko: Marseille}]
