other_tools:
  title:
    en: Other tools may always run
    ko: 다른 도구는 언제나 실행할 수 있습니다
  run: |-
    [may_run(call(name, "c1", query="sea"), [question])
     for name in ("search_travel_info", "policy_search")]
  expect: '[True, True]'
  advice:
    en: The rule is only about `get_weather`. If the search is blocked too, nothing can ever start.
    ko: 규칙은 `get_weather`에만 적용됩니다. 검색까지 막으면 아무것도 시작할 수 없습니다.

search_first:
  title:
    en: No weather before a search
    ko: 검색 전에는 날씨를 조회할 수 없습니다
  run: |-
    may_run(weather("Busan"), [
        question, AIMessage("Busan comes to mind."),
    ])
  expect: 'False'
  advice:
    en: A town from the model's memory is not a search result. Count only a `ToolMessage`.
    ko: 모델이 기억으로 떠올린 도시는 검색 결과가 아닙니다. `ToolMessage`만 확인하세요.

after_search:
  title:
    en: A town from any earlier search is allowed
    ko: 앞선 검색에 나온 도시는 허용합니다
  run: |-
    may_run(weather("Busan"), [
        question, result("Seoul is inland."),
        result("Busan has beaches."), result("So has Jeju."),
    ])
  expect: 'True'
  advice:
    en: Look through the whole history before you say no.
    ko: 대화 기록을 끝까지 살펴본 뒤에 거부하세요.

other_town:
  title:
    en: A town that the search did not find is refused
    ko: 검색에 나오지 않은 도시는 거부합니다
  run: |-
    may_run(weather("Sokcho"), [
        question, result("Busan has beaches."),
    ])
  expect: 'False'
  advice:
    en: Having searched is not enough. The town has to come from the result.
    ko: 검색을 했다는 것만으로는 부족합니다. 도시 이름이 그 결과에 있어야 합니다.

failed_search:
  title:
    en: A failed search does not count
    ko: 실패한 검색은 인정하지 않습니다
  run: |-
    may_run(weather("Busan"), [
        result("Nothing about Busan.", status="error"),
    ])
  expect: 'False'
  advice:
    en: An error can repeat the name that was asked for. Check `status`.
    ko: 오류 메시지에도 찾으려던 이름이 들어갈 수 있습니다. `status`를 확인하세요.

wrong_tool:
  title:
    en: Another tool's result does not count
    ko: 다른 도구의 결과는 인정하지 않습니다
  run: |-
    may_run(weather("Busan"), [
        result("Ships from Busan.", name="get_product_info"),
    ])
  expect: 'False'
  advice:
    en: Check `name` to see which tool gave the result.
    ko: 어느 도구의 결과인지 `name`으로 확인하세요.

empty_town:
  title:
    en: An empty town is refused
    ko: 빈 지역 이름은 거절합니다
  run: may_run(weather(""), [result("Busan has beaches.")])
  expect: 'False'
  advice:
    en: An empty string is `in` every string. Refuse it before you search.
    ko: 빈 문자열은 어떤 문자열에든 들어 있는 것으로 나옵니다. 찾기 전에 먼저 거절하세요.
