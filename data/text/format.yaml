label: {en: Wire format, ko: 통신 형식}
title_chat: {en: Chat Completions, ko: Chat Completions}
title_responses: {en: Responses, ko: Responses}
title_anthropic: {en: Anthropic Messages, ko: Anthropic Messages}
title_gemini: {en: Gemini, ko: Gemini}
title_ollama: {en: Ollama, ko: Ollama}
# The field in which each format says why the model stopped.
stop_field_chat: {en: finish_reason, ko: finish_reason}
stop_field_responses: {en: status, ko: status}
stop_field_anthropic: {en: stop_reason, ko: stop_reason}
stop_field_gemini: {en: finishReason, ko: finishReason}
stop_field_ollama: {en: done_reason, ko: done_reason}
field_role: {en: Role of the result, ko: 결과의 역할}
field_call_id: {en: "Call ID: on the call, then on its result", ko: "호출 ID: 호출에 붙은 것과 결과에 붙은 것"}
field_arguments: {en: Arguments, ko: 인자}
field_result: {en: Result, ko: 결과}
field_stop: {en: Stop reason of the reply that asks, ko: 도구를 요청한 응답의 종료 이유}
from_runs: {en: Read from the bytes of three runs with scripted replies., ko: 대본 응답으로 세 번 실행해 오간 바이트에서 읽은 값입니다.}
