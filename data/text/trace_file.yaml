too_large:
  en: This file is larger than {megabytes} MB, the limit for a trace.
  ko: 파일이 트레이스 한도인 {megabytes}MB보다 큽니다.
too_long:
  en: This trace is too long. The limits are {events} events and {calls} calls.
  ko: 트레이스가 너무 깁니다. 한도는 이벤트 {events}개, 호출 {calls}개입니다.
too_repetitive:
  en: This trace's requests repeat more messages than a run can send. The limit is passed at {place}.
  ko: 이 트레이스의 요청은 한 실행이 보낼 수 있는 것보다 많은 메시지를 반복합니다. {place}에서 한도를 넘습니다.
not_json:
  en: This file is cut short, damaged, or not UTF-8 JSON ({detail}).
  ko: 파일이 잘렸거나 손상됐거나 UTF-8 JSON이 아닙니다({detail}).
not_a_trace:
  en: This is JSON, but not a Toolcall Lab trace. Save one with "Save trace" or with ask --save.
  ko: JSON 파일이지만 Toolcall Lab 트레이스가 아닙니다. "트레이스 저장"이나 ask --save로 저장한 파일을 여세요.
newer:
  en: This trace has format version {version}, and this release reads up to {known}. Update Toolcall Lab to open it.
  ko: 이 트레이스의 형식 버전은 {version}인데 현재 릴리스는 {known}까지만 읽습니다. Toolcall Lab을 업데이트하세요.
damaged:
  en: This trace is damaged at {place}.
  ko: 트레이스의 {place} 부분이 손상됐습니다.
not_replayable:
  en: This trace cannot be run again. Its question is missing or too long, or its set-up is not one that the lab runs.
  ko: 이 트레이스는 다시 실행할 수 없습니다. 질문이 없거나 너무 길거나, 실행할 수 없는 설정입니다.
incomplete:
  en: This trace lacks the start or the end of its run.
  ko: 트레이스에 실행의 시작이나 끝이 빠져 있습니다.
