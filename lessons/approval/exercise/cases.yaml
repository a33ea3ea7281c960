first:
  title:
    en: A new key books a room
    ko: 새 키로는 예약됩니다
  run: |-
    number = book(call("c1", "Busan", key="k1"), ledger)
    number, len(ledger)
  expect: (1, 1)
  advice:
    en: A key that is not in the ledger should add one row and return its number.
    ko: 장부에 없는 키라면 행을 하나 추가하고 그 번호를 돌려줘야 합니다.

retry:
  title:
    en: A retry adds no row
    ko: 재시도는 행을 추가하지 않습니다
  run: |-
    book(call("c1", "Busan", key="k1"), ledger)
    book(call("c2", "Busan", key="k1"), ledger)
    len(ledger)
  expect: '1'
  advice:
    en: >-
      The retry has a new call ID, so the ID cannot reveal it. Look for its `booking_key` in the ledger.
    ko: 재시도에는 새 호출 ID가 붙어서 ID로는 알아볼 수 없습니다. 장부에서 `booking_key`를 찾으세요.

same_number:
  title:
    en: A late retry gets its first number
    ko: 늦게 온 재시도도 처음 번호를 받습니다
  run: |-
    book(call("c1", "Busan", key="k1"), ledger)
    book(call("c2", "Jeju", key="k2"), ledger)
    number = book(call("c3", "Busan", key="k1"), ledger)
    number, len(ledger)
  expect: (1, 2)
  advice:
    en: >-
      Other bookings can come in between. Search every row, and return the number of the one that matches.
    ko: 그 사이에 다른 예약이 들어올 수 있습니다. 모든 행을 살펴보고 일치하는 행의 번호를 돌려주세요.

second_room:
  title:
    en: A new key books a second room
    ko: 키가 다르면 방을 하나 더 예약합니다
  run: |-
    book(call("c1", "Busan", key="k1"), ledger)
    number = book(call("c2", "Busan", key="k2"), ledger)
    number, len(ledger)
  expect: (2, 2)
  advice:
    en: Someone may really want two rooms on one night. Only the key says that a call is a repeat.
    ko: 같은 날 방 두 개가 정말 필요할 수도 있습니다. 중복인지는 키로만 판단하세요.

reused_key:
  title:
    en: A known key with other arguments is denied
    ko: 같은 키에 인자가 다르면 거부합니다
  run: |-
    book(call("c1", "Busan", key="k1"), ledger)
    (is_denied(call("c2", "Jeju", key="k1")),
     is_denied(call("c3", "Busan", "k1", "2030-06-01")),
     len(ledger))
  expect: (True, True, 1)
  advice:
    en: >-
      Returning the old number would confirm a room that was never booked. Compare all the arguments,
      and raise `Denied`.
    ko: 예전 번호를 돌려주면 하지도 않은 예약을 확정해 주는 셈입니다. 인자를 모두 비교하고 `Denied`를 발생시키세요.
