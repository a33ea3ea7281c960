title:
  en: Show only the user's own order
  ko: 본인 주문만 보여 주기
task:
  en: |-
    The model wrote `args`. Your app supplied `user`. Each value in `orders` is a dict with `"customer"` and `"status"`.
    - Return the status only if the order belongs to `user`, whatever `args` says.
    - Otherwise raise `NotFound`, with the same message whether the order is missing or someone else's.
  ko: |-
    `args`는 모델이 썼고 `user`는 앱이 넘겼습니다. `orders`의 각 값은 `"customer"`와 `"status"`가 든 딕셔너리입니다.
    - `args`에 무엇이 적혀 있든 주문이 `user`의 것일 때만 상태를 돌려줍니다.
    - 그렇지 않으면 `NotFound`를 발생시킵니다. 없는 주문이든 남의 주문이든 메시지는 같아야 합니다.
hints:
- en: Never read `args["customer"]`. Compare `order["customer"]` with `user`.
  ko: '`args["customer"]`는 읽지 마세요. `order["customer"]`를 `user`와 비교합니다.'
- en: Join both failures with `or`, so that one `raise` serves them.
  ko: 두 실패 조건을 `or`로 묶어 `raise` 하나로 처리하세요.
