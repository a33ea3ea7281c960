pairs:
  title:
    en: Every call still has its result
    ko: 모든 호출에 결과가 남아 있습니다
  run: |-
    sent = clear_old(history_of("a", "b"), 1)
    results_in(sent, "tool_call_id")
  expect: '["c1", "c2"]'
  advice:
    en: Keep each message and its ID. A call with no result gets the server's 400.
    ko: 메시지와 ID는 남겨 두세요. 결과가 없는 호출은 서버가 400으로 거절합니다.

oldest:
  title:
    en: The oldest results are cleared
    ko: 오래된 결과부터 비웁니다
  run: results_in(clear_old(history_of("a", "b", "c"), 2))
  expect: '["[cleared]", "b", "c"]'
  advice:
    en: '`keep` counts results, from the end. It does not count other messages.'
    ko: '`keep`은 끝에서부터 센 결과의 수입니다. 다른 메시지는 세지 않습니다.'

others:
  title:
    en: Other messages stay whole
    ko: 다른 메시지는 그대로입니다
  run: |-
    sent = clear_old(history_of("a", "b"), 1)
    [m["content"] for m in sent if m["role"] != "tool"]
  expect: '["Why?", "Looking.", "Looking."]'
  advice:
    en: Clear only messages whose role is `"tool"`.
    ko: 역할이 `"tool"`인 메시지만 비우세요.

keep_none:
  title:
    en: Keeping none clears all
    ko: keep이 0이면 모두 비웁니다
  run: results_in(clear_old(history_of("a", "b"), 0))
  expect: '["[cleared]", "[cleared]"]'
  advice:
    en: '`results[:-0]` is empty, since `-0` is `0`. Count how many to clear.'
    ko: '`-0`은 `0`이므로 `results[:-0]`은 빈 리스트입니다. 비울 개수를 세어 쓰세요.'

too_few:
  title:
    en: A short history stays whole
    ko: 결과가 적으면 비우지 않습니다
  run: results_in(clear_old(history_of("a", "b"), 3))
  expect: '["a", "b"]'
  advice:
    en: With fewer results than `keep`, the number to clear is below zero. Clear none.
    ko: 결과가 `keep`보다 적으면 비울 개수가 음수가 됩니다. 그럴 때는 하나도 비우지 마세요.

original:
  title:
    en: The history itself is not changed
    ko: 원래 대화 기록은 바뀌지 않습니다
  run: |-
    history = history_of("a", "b")
    clear_old(history, 1)
    results_in(history)
  expect: '["a", "b"]'
  advice:
    en: Change a copy of the message. Your own record should keep what the tool said.
    ko: 메시지의 사본을 바꾸세요. 내 기록에는 도구가 돌려준 내용이 남아 있어야 합니다.
