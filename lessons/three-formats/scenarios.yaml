as-chat: &one_call
  title: {en: Chat Completions, ko: Chat Completions}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  format: chat
  staged: true
  tools: [lookup_order_status]
  replies:
    - calls: &look_up [{name: lookup_order_status, arguments: {order_id: ORD-1002}}]
    - &report {text: {en: "I looked it up. {results}", ko: "조회해 보았습니다. {results}"}}
  expect: {ending: answered, finish_reasons: [tool_calls, stop], last_request_has: ['"role": "tool"']}

as-responses:
  <<: *one_call
  title: {en: Responses, ko: Responses}
  format: responses
  expect: {ending: answered, finish_reasons: [completed, completed], last_request_has: [function_call_output]}

as-anthropic:
  <<: *one_call
  title: {en: Anthropic Messages, ko: Anthropic Messages}
  format: anthropic
  expect:
    ending: answered
    finish_reasons: [tool_use, end_turn]
    last_request_has: [tool_result]
    last_request_lacks: ['"role": "tool"']

two-results:
  title: {en: "Anthropic Messages, with two calls", ko: 호출이 둘인 Anthropic Messages}
  question: {en: "Where are ORD-1001 and ORD-1002?", ko: "ORD-1001과 ORD-1002 주문은 지금 어디에 있나요?"}
  format: anthropic
  staged: true
  tools: [lookup_order_status]
  replies:
    - calls:
        - {name: lookup_order_status, arguments: {order_id: ORD-1001}}
        - {name: lookup_order_status, arguments: {order_id: ORD-1002}}
    - *report
  expect: {ending: answered, model_calls: 2, outcomes: [ok, ok]}

with-reasoning:
  <<: *one_call
  title: {en: A reply that reasons first, ko: 추론을 먼저 하는 응답}
  format: anthropic
  replies:
    - blocks:
        - type: thinking
          thinking: {en: "The status is in the shop's table, so I need the tool.", ko: 상태는 주문 표에 있으니 도구가 필요합니다.}
          signature: scripted-signature
      calls: *look_up
    - *report
  expect: {ending: answered, first_request_lacks: [scripted-signature], last_request_has: [scripted-signature]}

provider-searches:
  title: {en: The provider runs a tool, ko: 제공사가 실행하는 도구}
  question: {en: "Is the post running today?", ko: "오늘 우편 배달을 하나요?"}
  format: anthropic
  loop: example.WithSearch
  staged: true
  tools: [lookup_order_status]
  replies:
    - blocks:
        - {type: server_tool_use, id: srvtoolu_1, name: web_search, input: {query: {en: postal holidays, ko: 우체국 휴무일}}}
        - type: web_search_tool_result
          tool_use_id: srvtoolu_1
          content: [{type: web_search_result, title: {en: Postal holidays, ko: 우체국 휴무일}, url: "https://post.example/"}]
      text: {en: "Today is not a postal holiday.", ko: 오늘은 우체국 휴무일이 아닙니다.}
  expect: {ending: answered, model_calls: 1, tools_run: 0, calls: [], first_request_has: [web_search_20250305]}

strict-call:
  title: {en: A strict schema, ko: 엄격한 스키마}
  question: {en: "How much annual leave do I get?", ko: "연차는 며칠인가요?"}
  format: chat
  loop: example.Strict
  staged: true
  tools: [search_company_faq]
  replies:
    - calls: [{name: search_company_faq, arguments: {query: {en: annual leave, ko: 연차}, max_results: 1}}]
    - *report
  expect:
    ending: answered
    outcomes: [ok]
    first_request_has: ['"strict": true', '"additionalProperties": false', '"required": ["query", "max_results"]']

structured-answer:
  <<: *one_call
  title: {en: A schema for the answer, ko: 답변에 거는 스키마}
  loop: example.Structured
  replies:
    - calls: *look_up
    - text: '{"order_id": "ORD-1002", "status": "delivered"}'
  expect:
    ending: answered
    tools_run: 1
    first_request_has: ['"response_format"']
    results_has: [{en: in transit, ko: 배송 중}]
    answer_has: [delivered]

output-tool:
  <<: *one_call
  title: {en: The answer as a call, ko: 호출로 하는 답변}
  loop: example.OutputTool
  replies:
    - calls: *look_up
    - calls: [{name: Delivery, arguments: {order_id: ORD-1002, status: in_transit}}]
  expect:
    ending: no_answer
    calls: [lookup_order_status, Delivery]
    model_calls: 2
    tools_run: 1
    first_request_has: ['"name": "Delivery"', '"tool_choice": "required"']
    first_request_lacks: [response_format]
