system:
  en: >-
    Use a tool only when you need one. State nothing that the tool results do not hold.
    If a call fails, ask the user rather than repeat it. Do nothing destructive.
  ko: >-
    도구는 필요할 때만 사용하세요. 도구 결과에 없는 내용은 말하지 마세요.
    호출이 실패하면 반복하지 말고 사용자에게 물어보세요. 되돌릴 수 없는 작업은 하지 마세요.
bad_question:
  en: A question needs between 1 and {limit} characters.
  ko: 질문은 1자 이상 {limit}자 이하로 입력하세요.
