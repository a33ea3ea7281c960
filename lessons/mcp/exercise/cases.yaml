in_order:
  title:
    en: Results keep the order of the calls
    ko: 결과는 호출 순서를 지킵니다
  run: |-
    [(m.tool_call_id, m.content)
     for m in results_for("Slow", "Fox")]
  expect: '[("c1", "Slow: 5 USD"), ("c2", "Fox: 5 USD")]'
  advice:
    en: Return one `ToolMessage` for each call, whichever finishes first.
    ko: 어느 것이 먼저 끝나든 호출마다 `ToolMessage` 하나를 순서대로 돌려주세요.

at_once:
  title:
    en: Both start before either ends
    ko: 하나가 끝나기 전에 둘 다 시작합니다
  run: |-
    results_for("Slow", "Fox")
    log
  expect: '["start", "start", "end", "end"]'
  advice:
    en: An `await` inside the loop waits for that call. Make the jobs first, then await them together.
    ko: 반복문 안의 `await`는 그 호출이 끝날 때까지 기다립니다. 작업을 먼저 만든 뒤 함께 기다리세요.

one_fails:
  title:
    en: One failure loses no other result
    ko: 하나가 실패해도 나머지는 남습니다
  run: |-
    [(m.tool_call_id, m.status)
     for m in results_for("Down", "Slow")]
  expect: '[("c1", "error"), ("c2", "success")]'
  advice:
    en: Every call needs its result. Catch the exception for each call, not around all of them.
    ko: 호출마다 결과가 있어야 합니다. 예외는 전체가 아니라 호출별로 잡으세요.
