manual: {en: the manual loop, ko: 수동 루프}
prebuilt: {en: the prebuilt agent, ko: 기본 제공 에이전트}
original: {en: the original, ko: 원래 실행}
fork: {en: the fork, ko: 분기}
none:
  en: "No difference: the requests were identical byte for byte, and so were the calls, results and ending."
  ko: 차이가 없습니다. 요청이 바이트 단위까지 같고 호출, 결과, 종료 이유도 같습니다.
extra_call:
  en: "Only {went_on} made model call {number}; the other had ended with {ending}."
  ko: "{number}번째 모델 호출은 {went_on}에만 있습니다. 다른 쪽은 그 전에 끝났습니다({ending})."
request:
  en: "The requests of model call {number} differ in {field}."
  ko: "{number}번째 모델 호출에서 요청의 {field} 필드가 다릅니다."
reply:
  en: "Model call {number} had the same request in both, and different replies."
  ko: "{number}번째 모델 호출에서 요청은 같았지만 응답이 달랐습니다."
arguments:
  en: "Call {call} was given different arguments."
  ko: "호출 {call}에 전달된 인자가 다릅니다."
fate:
  en: "In {left}, call {call} {one}; in {right}, it {other}."
  ko: "호출 {call}에서 갈립니다. {left}에서는 {one}. {right}에서는 {other}."
ran_result: {en: "ran and came back as {outcome}", ko: "실행되어 {outcome} 결과를 받았습니다"}
did_not_run_result: {en: "did not run and came back as {outcome}", ko: "실행되지 않고 {outcome} 결과를 받았습니다"}
ran_no_result: {en: "ran but got no result (ending: {ending})", ko: "실행됐지만 결과 없이 끝났습니다({ending})"}
did_not_run_no_result: {en: "neither ran nor got a result (ending: {ending})", ko: "실행도 결과도 없이 끝났습니다({ending})"}
result:
  en: "The result of call {call} reads differently in {left} and in {right}."
  ko: "호출 {call}의 결과 내용이 서로 다릅니다."
ending:
  en: "The messages were the same, but {left} ended with {one} and {right} with {other}."
  ko: "메시지는 같지만 종료 이유가 다릅니다. {left}: {one}, {right}: {other}."
calls: {en: Calls, ko: 호출}
results: {en: Results, ko: 결과}
ending_label: {en: Ending, ko: 종료 이유}
model_calls: {en: Model calls, ko: 모델 호출}
tools_run: {en: Tools run, ko: 실행된 도구}
tokens: {en: Tokens, ko: 토큰}
time: {en: Time, ko: 시간}
