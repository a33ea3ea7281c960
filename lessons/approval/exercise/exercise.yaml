title:
  en: Make a write safe to retry
  ko: 재시도해도 안전한 쓰기 만들기
task:
  en: |-
    `book` adds a row to the ledger every time, so a retry books twice. The arguments are `town`, `night` and `booking_key`. Change it:

    - A new `booking_key`: add a row, as now.
    - A known key with the same arguments: add nothing, and return that row's number.
    - A known key with other arguments: add nothing, and raise `Denied`.
  ko: |-
    지금 `book`은 호출될 때마다 장부에 행을 추가하므로 재시도하면 두 번 예약됩니다. 인자는 `town`, `night`, `booking_key`입니다. 다음과 같이 고치세요.

    - 처음 보는 `booking_key`: 지금처럼 행을 추가합니다.
    - 이미 있는 키이고 인자도 같을 때: 추가하지 않고 그 행의 번호를 돌려줍니다.
    - 이미 있는 키인데 인자가 다를 때: 추가하지 않고 `Denied`를 발생시킵니다.
hints:
- en: A retry comes with a new call ID. Only `args["booking_key"]` stays the same.
  ko: 재시도에는 새 호출 ID가 붙습니다. 그대로인 것은 `args["booking_key"]`입니다.
- en: Before you append, loop over `ledger` and compare `row["args"]["booking_key"]` with that key.
  ko: 행을 추가하기 전에 `ledger`를 돌면서 `row["args"]["booking_key"]`를 그 키와 비교하세요.
- en: On a match, `raise Denied("...")` if `row["args"] != args`. Otherwise `return row["number"]`.
  ko: 같은 키를 찾았을 때 `row["args"] != args`이면 `raise Denied("...")`, 아니면 `return row["number"]`입니다.
