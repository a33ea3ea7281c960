manual: {en: the manual loop, ko: 수동 루프}
prebuilt: {en: the prebuilt agent, ko: 기본 제공 에이전트}
original: {en: the original, ko: 원래 실행}
fork: {en: the fork, ko: 분기}
none:
  en: "No difference: the requests were identical byte for byte, and so were the calls, results and ending."
  ko: 차이가 없습니다. 요청이 바이트 단위까지 같고 호출, 결과, 종료 이유도 같습니다.
same_so_far: {en: No difference so far., ko: 지금까지는 차이가 없습니다.}
uneven:
  en: One side is further on than the other. In what both have done, there is no difference.
  ko: 한쪽이 더 앞서 있습니다. 양쪽이 모두 마친 부분에는 차이가 없습니다.
stopped:
  en: A run was stopped before its end. In what both had done, there is no difference.
  ko: 끝나기 전에 중지된 실행이 있습니다. 양쪽이 모두 마친 부분에는 차이가 없습니다.
opening:
  en: The runs open with different messages.
  ko: 두 실행의 첫 메시지가 다릅니다.
message:
  en: "The user messages after model call {number} differ."
  ko: "{number}번째 모델 호출 뒤의 user 메시지가 서로 다릅니다."
extra_message:
  en: "After model call {number}, only {side} added a user message."
  ko: "{number}번째 모델 호출 뒤에 {side}에서만 user 메시지가 추가됐습니다."
stray_result:
  en: "After model call {number}, they differ in a result whose ID matches no call."
  ko: "{number}번째 모델 호출 뒤에, 어느 호출과도 ID가 맞지 않는 결과에서 차이가 납니다."
extra_call:
  en: "Only {went_on} made model call {number}; the other had ended with {ending}."
  ko: "{number}번째 모델 호출은 {went_on}에만 있습니다. 다른 쪽은 그 전에 끝났습니다({ending})."
request:
  en: "The requests of model call {number} differ in {field}."
  ko: "{number}번째 모델 호출에서 요청의 {field} 필드가 다릅니다."
request_bytes:
  en: "The requests of model call {number} have the same messages and tools, but not the same bytes."
  ko: "{number}번째 모델 호출의 요청은 메시지와 도구는 같지만 바이트가 다릅니다."
reply:
  en: "Model call {number} had the same request in both, and different replies."
  ko: "{number}번째 모델 호출에서 요청은 같았지만 응답이 달랐습니다."
arguments:
  en: "Call {call} was given different arguments."
  ko: "호출 {call}에 전달된 인자가 다릅니다."
decision:
  en: "A person rejected call {call} in {side}, and let it run in the other."
  ko: "사람이 호출 {call}에 대해 {side}에서는 거부하고 다른 쪽에서는 승인했습니다."
fate:
  en: "In {left}, call {call} {one}; in {right}, it {other}."
  ko: "호출 {call}에서 갈립니다. {left}에서는 {one}. {right}에서는 {other}."
ran_result: {en: "ran and came back as {outcome}", ko: "실행되어 {outcome} 결과를 받았습니다"}
did_not_run_result: {en: "did not run and came back as {outcome}", ko: "실행되지 않고 {outcome} 결과를 받았습니다"}
ran_no_result: {en: "ran but got no result (ending: {ending})", ko: "실행됐지만 결과 없이 끝났습니다({ending})"}
did_not_run_no_result: {en: "neither ran nor got a result (ending: {ending})", ko: "실행도 결과도 없이 끝났습니다({ending})"}
ran_yet: {en: ran and has no result yet, ko: 실행됐고 아직 결과가 없습니다}
did_not_run_yet: {en: has not run, ko: 실행되지 않았습니다}
result:
  en: "The result of call {call} reads differently in {left} and in {right}."
  ko: "호출 {call}의 결과 내용이 서로 다릅니다."
ending:
  en: "The messages were the same, but {left} ended with {one} and {right} with {other}."
  ko: "메시지는 같지만 종료 이유가 다릅니다. {left}: {one}, {right}: {other}."
ending_reason:
  en: "Both ended with {ending}, but for different reasons."
  ko: "종료 이유는 둘 다 {ending}이지만 원인이 다릅니다."
calls: {en: Calls, ko: 호출}
results: {en: Results, ko: 결과}
ending_label: {en: Ending, ko: 종료 이유}
model_calls: {en: Model calls, ko: 모델 호출}
tools_run: {en: Tools run, ko: 실행된 도구}
tokens: {en: Tokens, ko: 토큰}
time: {en: Time, ko: 시간}
