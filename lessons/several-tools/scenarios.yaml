towns-from-memory:
  title: {en: "Two tools, no rule", ko: "도구 둘, 규칙 없음"}
  question: &seaside {en: "Which seaside town has good weather?", ko: "날씨 좋은 바닷가 마을은 어디인가요?"}
  tools: &tools [search_travel_info, get_weather]
  replies:
    - &guess
      calls:
        - {name: get_weather, arguments: {town: {en: Busan, ko: 부산}}}
        - &samcheok {name: get_weather, arguments: {town: {en: Samcheok, ko: 삼척}}}
    - &no_luck
      text: {en: "I found no good weather.\n{results}", ko: "날씨가 좋은 곳을 찾지 못했습니다.\n{results}"}
  expect:
    ending: answered
    calls: [get_weather, get_weather]
    outcomes: [not_found, ok]
    results_has: [{en: rain, ko: 비}]
    answer_lacks: [&namhae {en: Namhae, ko: 남해}]

prompt-steers:
  title: {en: The rule in the prompt, ko: 프롬프트에 적은 규칙}
  question: *seaside
  tools: *tools
  system_prompt: &rule
    en: Always find towns with search_travel_info first. Check the weather only for towns that it returns.
    ko: 반드시 search_travel_info로 지역을 먼저 찾으세요. 날씨는 검색 결과에 나온 지역만 조회하세요.
  replies:
    - &search {calls: [{name: search_travel_info, arguments: {query: {en: seaside town, ko: 바닷가 마을}}}]}
    - &found
      calls:
        - {name: get_weather, arguments: {town: *namhae}}
        - {name: get_weather, arguments: {town: {en: Wando, ko: 완도}}}
        - *samcheok
    - &best {text: {en: "Try Namhae. {result1}", ko: "남해를 추천합니다. {result1}"}}
  expect: {ending: answered, model_calls: 3, outcomes: [ok, ok, ok, ok], answer_has: [{en: clear, ko: 맑음}]}

prompt-ignored:
  title: {en: "The same prompt, ignored", ko: 같은 프롬프트를 무시하면}
  question: *seaside
  staged: true
  tools: *tools
  system_prompt: *rule
  replies: [*guess, *no_luck]
  expect: {ending: answered, calls: [get_weather, get_weather], tools_run: 2, first_request_has: [*rule]}

search-first:
  title: {en: The rule in the tools node, ko: 도구 노드에 넣은 규칙}
  question: *seaside
  loop: example.SearchFirst
  tools: *tools
  system_prompt: *rule
  replies: [*guess, *search, *found, *best]
  expect: {ending: answered, model_calls: 4, tools_run: 4, outcomes: [denied, denied, ok, ok, ok, ok]}

overlapping-tools:
  title: {en: "Three tools, one question", ko: "도구 셋, 질문 하나"}
  question: {en: "How long is the desk lamp's warranty?", ko: "책상 조명은 보증 기간이 얼마나 되나요?"}
  tools: [search_company_faq, policy_search, get_product_info]
  replies:
    - calls:
        - {name: search_company_faq, arguments: {query: &warranty {en: warranty, ko: 보증}}}
        - {name: policy_search, arguments: {query: *warranty}}
        - {name: get_product_info, arguments: {product_name: {en: desk lamp, ko: 책상 조명}}}
    - text: {en: "The product table has it. {result3}", ko: "상품 표에 나와 있습니다. {result3}"}
  expect:
    ending: answered
    outcomes: [not_found, ok, ok]
    results_has: [{en: 6 to 60 months, ko: 6개월에서 60개월}]
    answer_has: [{en: 24-month, ko: 24개월}]
