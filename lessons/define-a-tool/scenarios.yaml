parcel-fee:
  title: {en: A function as a tool, ko: 함수를 도구로}
  question: &three_kg {en: "What does it cost to send 3 kg?", ko: "3kg짜리 소포는 배송비가 얼마인가요?"}
  tools: [example.quote_fee]
  replies:
    - calls: [{name: quote_fee, arguments: {kg: 3}}]
    - &quote {text: {en: "That will be {results}.", ko: "배송비는 {results}입니다."}}
  expect:
    ending: answered
    outcomes: [ok]
    answer_has: [10 USD]
    first_request_has: [quote_fee, Price one parcel., integer]
    first_request_lacks: [fee(kg), USD]

parcel-unlisted:
  title: {en: A function that is not listed, ko: 목록에 없는 함수}
  question: *three_kg
  staged: true
  tools: [example.quote_fee]
  replies:
    - calls: [{name: fee, arguments: {kg: 3}}]
    - text: {en: "That did not work. {results}", ko: "계산하지 못했습니다. {results}"}
  expect: {ending: answered, outcomes: [unknown_tool], tools_run: 0}

parcel-wrong-unit:
  title: {en: Grams for kilograms, ko: 그램을 킬로그램으로}
  question: {en: "What does it cost to send a 20 g letter?", ko: "20g짜리 편지는 배송비가 얼마인가요?"}
  staged: true
  tools: [example.checked_fee]
  replies:
    - calls: [{name: checked_fee, arguments: {kg: 20}}]
    - *quote
  expect:
    ending: answered
    outcomes: [ok]
    answer_has: [44 USD]
    first_request_has: [minimum, maximum]

# The replies of these three are a real model's, from data/recordings/.
tariffs-alike: &tariffs
  title: {en: One description for both, ko: 둘 다 같은 설명}
  question:
    en: What does it cost to send 3 kg to a customer overseas?
    ko: 3kg 소포를 해외로 보내면 얼마인가요?
  recorded: true
  loop: {en: manual, ko: example.NoAnswer}
  system_prompt: {en: You work at a parcel desk., ko: 한국어로 답하세요.}
  tools: [example.tariff_a, example.tariff_b]
  descriptions:
    example.tariff_a: &alike {en: Price one parcel., ko: 소포 배송비를 계산합니다.}
    example.tariff_b: *alike
  expect: &home_price
    ending: &ending {en: answered, ko: no_answer}
    calls: [tariff_a]
    results_has: [10 USD]

tariffs-described:
  <<: *tariffs
  title: {en: Each with its own description, ko: 도구마다 다른 설명}
  descriptions:
    example.tariff_a: &home {en: Price a parcel sent within the country., ko: 국내 소포 배송비를 계산합니다.}
    example.tariff_b: &abroad {en: Price a parcel sent abroad., ko: 해외 소포 배송비를 계산합니다.}
  expect: {ending: *ending, calls: [tariff_b], results_has: [38 USD]}

tariffs-swapped:
  <<: *tariffs
  title: {en: The descriptions swapped, ko: 설명을 서로 바꾸면}
  descriptions: {example.tariff_a: *abroad, example.tariff_b: *home}
  expect: *home_price
