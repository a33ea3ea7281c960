approve:
  en: "Run {call}? y to approve, n to reject, or new arguments as JSON:"
  ko: "{call} 호출을 실행할까요? 승인은 y, 거부는 n, 고치려면 새 인자를 JSON으로 입력하세요:"
counts:
  en: model calls {model_calls} · tools run {tools_run}
  ko: 모델 호출 {model_calls} · 실행된 도구 {tools_run}
