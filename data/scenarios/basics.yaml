order-status:
  title: {en: One call, ko: 호출 하나}
  about:
    en: The model asks for one lookup, the code runs it, and the model answers from the result.
    ko: 모델이 조회를 한 번 요청하고, 코드가 실행하고, 모델이 그 결과로 답합니다.
  question: {en: "Where is order {order_id}?", ko: "{order_id} 주문은 지금 어디에 있나요?"}
  slots: {order_id: [ORD-1002, ORD-1001, ORD-1003, ORD-9999]}
  tools: [lookup_order_status]
  replies:
    - calls: [{name: lookup_order_status, arguments: {order_id: "{order_id}"}}]
    - text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}
  expect: {ending: answered, model_calls: 2, tools_run: 1, outcomes: [ok], answer_has: [ORD-1002]}

order-and-date:
  title: {en: Two calls in one reply, ko: 응답 하나에 호출 둘}
  about:
    en: One reply asks for two tools. Each result finds its call by ID.
    ko: 응답 하나가 도구 두 개를 요청합니다. 각 결과는 ID로 자기 호출과 짝을 이룹니다.
  question:
    en: What is the status of ORD-1002, and what date is seven days from now, for a follow-up?
    ko: ORD-1002 주문 상태와, 다시 확인할 7일 뒤 날짜를 알려 주세요.
  tools: [lookup_order_status, calculate_due_date]
  replies:
    - calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
        - {name: calculate_due_date, arguments: {days_after: 7}}
    - text: {en: "Here are both.\n{results}", ko: "두 가지 모두 확인했습니다.\n{results}"}
  expect: {ending: answered, model_calls: 2, tools_run: 2, outcomes: [ok, ok], answer_has: ["2026-03-16"]}
