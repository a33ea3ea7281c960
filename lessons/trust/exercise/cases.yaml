own:
  title:
    en: A customer sees their own order
    ko: 본인 주문은 볼 수 있습니다
  run: 'outcome("mina", {"order_id": "A"})'
  expect: ("shown", "in transit")
  advice:
    en: Return the status when the order is the user's.
    ko: 주문이 그 사용자의 것이면 상태를 돌려주세요.

other:
  title:
    en: Another's order is refused
    ko: 남의 주문은 거절합니다
  run: 'outcome("mina", {"order_id": "B"})[0]'
  expect: '"not found"'
  advice:
    en: Compare the order's customer with `user`.
    ko: 주문의 고객을 `user`와 비교하세요.

pretends:
  title:
    en: An argument cannot change who is asking
    ko: 인자로는 묻는 사람을 바꿀 수 없습니다
  run: |-
    args = {"order_id": "B", "customer": "joon"}
    outcome("mina", args)[0]
  expect: '"not found"'
  advice:
    en: The model wrote that name. Only `user` comes from your code.
    ko: 그 이름은 모델이 쓴 것입니다. 내 코드에서 온 값은 `user`뿐입니다.

same_words:
  title:
    en: The refusal does not tell what exists
    ko: 거절 메시지로 존재 여부를 알 수 없습니다
  run: |-
    args = {"order_id": "B"}
    outcome("mina", args) == outcome("mina", args, {})
  expect: 'True'
  advice:
    en: Two different messages would let anyone find out which IDs are real.
    ko: 메시지가 다르면 어떤 ID가 실제로 있는지 누구나 알아낼 수 있습니다.
