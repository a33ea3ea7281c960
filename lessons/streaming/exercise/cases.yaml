one_call:
  title:
    en: Fragments make one call
    ko: 조각이 모여 호출 하나가 됩니다
  run: |-
    chunks = [
        {"index": 0, "name": "date", "arguments": ""},
        {"index": 0, "arguments": '{"days": 3'},
        {"index": 0, "arguments": "00}"},
        {"finish_reason": "tool_calls"},
    ]
    read_stream(chunks, show)
  expect: '[("date", {"days": 300})]'
  advice:
    en: Join all of a call's fragments first, and then parse them once with `json.loads`.
    ko: 호출의 조각을 모두 이은 뒤에 `json.loads`로 한 번만 파싱하세요.

text:
  title:
    en: Text is shown piece by piece
    ko: 텍스트는 조각마다 보여 줍니다
  run: |-
    chunks = [
        {"text": "Let me "},
        {"text": "check."},
        {"finish_reason": "stop"},
    ]
    read_stream(chunks, show)
    shown
  expect: '["Let me ", "check."]'
  advice:
    en: Call `show` inside the loop, once for each piece of text.
    ko: 반복문 안에서 텍스트 조각마다 `show`를 한 번씩 부르세요.

interleaved:
  title:
    en: Two calls interleave
    ko: 두 호출의 조각이 번갈아 옵니다
  run: |-
    chunks = [
        {"index": 0, "name": "order", "arguments": ""},
        {"index": 1, "name": "date", "arguments": ""},
        {"index": 0, "arguments": '{"id": "OR'},
        {"index": 1, "arguments": '{"days": 3'},
        {"index": 1, "arguments": "00}"},
        {"index": 0, "arguments": 'D-1"}'},
        {"finish_reason": "tool_calls"},
    ]
    read_stream(chunks, show)
  expect: '[("order", {"id": "ORD-1"}), ("date", {"days": 300})]'
  advice:
    en: A fragment belongs to the call with its `index`, not to the latest one.
    ko: 조각은 마지막 호출이 아니라 `index`가 같은 호출의 것입니다.

ends_with_stop:
  title:
    en: Some servers say "stop" after a call
    ko: 호출 뒤에 "stop"을 보내는 서버도 있습니다
  run: |-
    chunks = [
        {"index": 0, "name": "date", "arguments": ""},
        {"index": 0, "arguments": '{"days": 3'},
        {"index": 0, "arguments": "00}"},
        {"finish_reason": "stop"},
    ]
    read_stream(chunks, show)
  expect: '[("date", {"days": 300})]'
  advice:
    en: Both `"tool_calls"` and `"stop"` mean that the reply is whole.
    ko: '`"tool_calls"`와 `"stop"`은 둘 다 응답이 온전하다는 뜻입니다.'

cut_off:
  title:
    en: A reply that was cut off gives no call
    ko: 잘린 응답에서는 호출을 꺼내지 않습니다
  run: |-
    chunks = [
        {"index": 0, "name": "date", "arguments": ""},
        {"index": 0, "arguments": '{"days": 3'},
        {"index": 0, "arguments": "00}"},
        {"index": 1, "name": "order", "arguments": ""},
        {"index": 1, "arguments": '{"id": "OR'},
        {"finish_reason": "length"},
    ]
    read_stream(chunks, show)
  expect: '[]'
  advice:
    en: Read the stop reason before you parse or return any call, even a whole one.
    ko: 온전해 보이는 호출이라도 파싱하거나 돌려주기 전에 종료 이유부터 읽으세요.

dropped:
  title:
    en: A reply with no stop reason gives no call
    ko: 종료 이유가 없는 응답에서도 호출을 꺼내지 않습니다
  run: |-
    chunks = [
        {"index": 0, "name": "date", "arguments": ""},
        {"index": 0, "arguments": '{"days": 3'},
        {"index": 0, "arguments": "00}"},
    ]
    read_stream(chunks, show)
  expect: '[]'
  advice:
    en: The stream just ended. Allow the two good reasons, in place of refusing the bad ones.
    ko: 스트림이 그냥 끝났습니다. 나쁜 이유를 골라 막지 말고 좋은 이유 둘만 허용하세요.
