no-tool-invents:
  title: {en: No tool, ko: 도구 없음}
  question: &where {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
  tools: []
  system_prompt: &helpful {en: You are a shop's helpful assistant., ko: 당신은 쇼핑몰의 친절한 상담원입니다.}
  replies:
    - text:
        en: Order ORD-1002 was delivered on 2026-03-02 and left at the front desk.
        ko: ORD-1002 주문은 2026-03-02에 배송이 끝났고 안내 데스크에 맡겨 두었습니다.
  expect: {ending: answered, model_calls: 1, tools_run: 0, first_request_lacks: ['"tools"']}

no-tool-declines:
  title: {en: "No tool, and told not to guess", ko: "도구 없음, 추측 금지"}
  question: *where
  tools: []
  system_prompt:
    en: You are a shop's assistant. If you do not know, say so.
    ko: 당신은 쇼핑몰 상담원입니다. 모르면 모른다고 하세요.
  replies:
    - text:
        en: I cannot see the shop's orders, so I do not know where ORD-1002 is.
        ko: 주문 내역을 볼 수 없어서 ORD-1002가 어디에 있는지 모릅니다.
  expect: {ending: answered, model_calls: 1, tools_run: 0}

chain-greeting:
  title: {en: A fixed chain, ko: 고정 체인}
  question: &thanks {en: "Thanks, that is all!", ko: "고마워요, 이제 됐어요!"}
  loop: example.FixedChain
  tools: [search_company_faq]
  replies: &welcome
    - text: {en: You are welcome!, ko: 도움이 되어 기쁩니다!}
  expect: {ending: answered, model_calls: 1, tools_run: 1, first_request_has: ["[FAQ]"], first_request_lacks: ['"tools"']}

agent-greeting:
  title: {en: An agent, ko: 에이전트}
  question: *thanks
  tools: [search_company_faq]
  replies: *welcome
  expect: {ending: answered, model_calls: 1, tools_run: 0, first_request_has: [search_company_faq]}
