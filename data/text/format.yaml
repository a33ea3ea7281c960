label: {en: Wire format, ko: 통신 형식}
title_chat: {en: Chat Completions, ko: Chat Completions}
title_responses: {en: Responses, ko: Responses}
title_anthropic: {en: Anthropic Messages, ko: Anthropic Messages}
title_gemini: {en: Gemini, ko: Gemini}
title_ollama: {en: Ollama, ko: Ollama}
field_role: {en: Role of the result, ko: 결과의 역할}
field_call_id: {en: "Call ID: on the call, then on its result", ko: "호출 ID: 호출에 붙은 것과 결과에 붙은 것"}
field_arguments: {en: Arguments, ko: 인자}
field_result: {en: Result, ko: 결과}
field_stop: {en: Stop reason of the reply that asks, ko: 도구를 요청한 응답의 종료 이유}
field_stop_answer: {en: Stop reason of the answer, ko: 답변의 종료 이유}
field_stop_cut: {en: Stop reason of a reply that was cut off, ko: 도중에 잘린 응답의 종료 이유}
from_runs: {en: Read from the bytes of runs with scripted replies., ko: 대본 응답으로 실행해 오간 바이트에서 읽은 값입니다.}
