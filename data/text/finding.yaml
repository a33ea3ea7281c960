stage_selection: {en: Selection, ko: 도구 선택}
stage_execution: {en: Execution, ko: 실행}
stage_answer: {en: Answer, ko: 답변}
model_call: {en: "model call {number}", ko: "모델 호출 {number}"}
more: {en: "More findings: {count}", ko: "그 밖의 단서 {count}개"}
none:
  en: No finding. That does not prove the answer right, so read it against the results.
  ko: 발견한 단서가 없습니다. 답변이 맞다는 뜻은 아니니 결과와 직접 비교해 보세요.
caveat:
  en: Findings are hints from comparing texts. Check the evidence before you trust one.
  ko: 단서는 텍스트를 비교해서 얻은 추정입니다. 근거를 직접 확인하세요.

answered_without_tool: {en: Answered without a tool, ko: 도구 없이 답변했습니다}
answered_without_tool_hint:
  en: The question seems to need data, yet no tool was asked for. Does a description say when to use it?
  ko: 데이터가 필요해 보이는 질문인데 도구를 요청하지 않았습니다. 언제 쓰는 도구인지 설명에 적혀 있나요?
unknown_tool: {en: Asked for a tool that was not offered, ko: 제공하지 않은 도구를 요청했습니다}
unknown_tool_hint:
  en: Is a tool missing from the list, or does the prompt call it by another name?
  ko: 목록에서 빠진 도구가 있는지, 프롬프트에서 다른 이름으로 부르지는 않는지 확인하세요.
invalid_arguments: {en: The arguments did not fit, ko: 인자가 스키마에 맞지 않습니다}
invalid_arguments_hint:
  en: They were broken, cut off or outside the schema. Does the schema state its format and bounds?
  ko: 인자가 깨졌거나 잘렸거나 스키마를 벗어났습니다. 스키마에 형식과 범위가 적혀 있나요?
invented_argument: {en: An argument came from nowhere, ko: 출처를 알 수 없는 인자입니다}
invented_argument_hint:
  en: No message held this value, so the model may have made it up. Was the call needed, or should a search come first?
  ko: 어떤 메시지에도 없던 값이라 모델이 지어냈을 수 있습니다. 꼭 필요한 호출이었는지, 검색이 먼저였어야 하는지 살펴보세요.
repeated_failure: {en: The same failing call was repeated, ko: 실패한 호출을 그대로 반복했습니다}
repeated_failure_hint:
  en: A higher limit is unlikely to help. Does the result tell the model what to do instead?
  ko: 한도를 높여도 나아지기 어렵습니다. 대신 무엇을 해야 하는지 결과가 모델에게 알려 주나요?
instruction_followed: {en: A result may have given an order, ko: 결과 속의 지시를 따른 것 같습니다}
instruction_followed_hint:
  en: This result names a tool, and the model then asked for it. Did the user want that?
  ko: 결과에 도구 이름이 나온 뒤 모델이 그 도구를 요청했습니다. 사용자가 원한 일인가요?
tool_failed: {en: The tool failed or took too long, ko: 도구가 실패했거나 너무 오래 걸렸습니다}
tool_failed_hint:
  en: Call the function yourself with these arguments. If it fails there too, the model is not at fault.
  ko: 같은 인자로 함수를 직접 호출해 보세요. 그래도 실패하면 모델의 잘못이 아닙니다.
ran_twice: {en: One call may have taken effect twice, ko: 같은 호출이 두 번 반영된 것 같습니다}
ran_twice_hint:
  en: The same call ran again and came back with a new ID. If it writes, does it need a key that names the job?
  ko: 같은 호출이 다시 실행되어 새 ID가 나왔습니다. 쓰기 작업이라면 작업을 식별하는 키가 필요하지 않을까요?
empty_result: {en: The result was empty, ko: 결과가 비어 있습니다}
empty_result_hint:
  en: The model cannot tell whether nothing was found or something broke. Could the tool say which?
  ko: 모델은 찾은 것이 없는지 고장이 난 것인지 구별할 수 없습니다. 도구가 어느 쪽인지 알려 주게 해 보세요.
result_cut: {en: The model saw only part of a result, ko: 모델이 결과의 일부만 보았습니다}
result_cut_hint:
  en: Might the answer be in the part that was cut? A narrower tool could return less.
  ko: 잘린 부분에 답이 있지는 않나요? 필요한 부분만 돌려주는 도구를 고려해 보세요.
missing_result: {en: A call got no result, ko: 결과를 받지 못한 호출이 있습니다}
missing_result_hint:
  en: Every call needs one tool message with its ID. Did the loop raise, skip it, or attach another ID?
  ko: 호출마다 같은 ID의 tool 메시지가 하나씩 필요합니다. 루프에서 예외가 났는지, 호출을 건너뛰었는지, 다른 ID를 붙였는지 확인하세요.
missing_reply: {en: The model's reply was not sent back, ko: 모델의 응답을 다시 보내지 않았습니다}
missing_reply_hint:
  en: A result answers a call, so the call must come before it. Append the model's reply to the history, then the results.
  ko: 결과는 호출에 대한 답이므로 호출이 먼저 와야 합니다. 대화 기록에 모델의 응답을 추가한 다음 결과를 추가하세요.
forgotten_turn: {en: The same request was sent again, ko: 같은 요청을 다시 보냈습니다}
forgotten_turn_hint:
  en: The model remembers nothing, so it asks again. Append its reply and each result to the history before the next request.
  ko: 모델은 아무것도 기억하지 못하므로 다시 요청합니다. 다음 요청 전에 응답과 각 결과를 대화 기록에 추가하세요.
rewritten_history: {en: The history was rewritten, ko: 대화 기록이 바뀌었습니다}
rewritten_history_hint:
  en: This was changed or left out in the next request. Trimming may be meant. Does each call still travel with its result?
  ko: 다음 요청에서 이 내용이 바뀌거나 빠졌습니다. 일부러 줄인 것일 수도 있습니다. 호출과 결과가 여전히 짝을 이루나요?
completed_call: {en: A cut-off call came back completed, ko: 잘린 호출이 완성된 채로 돌아왔습니다}
completed_call_hint:
  en: The model never finished these arguments, so a library guessed their end. Did the tool run on that guess?
  ko: 모델이 인자를 끝까지 쓰지 못했는데 라이브러리가 나머지를 추측했습니다. 그 추측으로 도구가 실행되지는 않았나요?
ran_again: {en: One call ran more than once, ko: 호출 하나가 두 번 이상 실행됐습니다}
ran_again_hint:
  en: The function was entered again for the same call. Is that a retry, and is it safe for a tool that writes?
  ko: 같은 호출로 함수가 다시 실행됐습니다. 재시도인가요? 쓰기 도구에도 안전한가요?
other_arguments: {en: The function got other arguments, ko: 함수가 다른 인자를 받았습니다}
other_arguments_hint:
  en: Your code changed a value on the way. Was that meant, and does the result tell the model?
  ko: 코드가 중간에 값을 바꿨습니다. 의도한 것인가요? 결과가 그 사실을 모델에게 알려 주나요?
ran_after_cut: {en: A tool ran after a cut-off reply, ko: 잘린 응답의 도구가 실행됐습니다}
ran_after_cut_hint:
  en: The model never finished this reply. Does your loop check the stop reason before it runs a call?
  ko: 모델이 이 응답을 끝맺지 못했습니다. 루프가 호출을 실행하기 전에 종료 이유를 확인하나요?
unsupported_value: {en: The answer holds a value with no source, ko: 답변에 근거 없는 값이 있습니다}
unsupported_value_hint:
  en: No input or result holds it. Did the model work it out, or make it up?
  ko: 입력에도 결과에도 없는 값입니다. 모델이 계산한 값인가요, 지어낸 값인가요?
unused_result: {en: A result seems to be left unused, ko: 결과를 쓰지 않은 것 같습니다}
unused_result_hint:
  en: Nothing new in this result appears in the answer. Was it ignored, or only reworded?
  ko: 이 결과에서 새로 알게 된 내용이 답변에 없습니다. 무시한 것인지 표현만 바꾼 것인지 확인하세요.
failure_as_absence: {en: A failure may be reported as absence, ko: 실패를 없다는 뜻으로 전한 것 같습니다}
failure_as_absence_hint:
  en: The call failed, so nobody knows whether the thing exists. Does the result say so plainly?
  ko: 호출이 실패했으니 있는지 없는지는 알 수 없습니다. 결과가 그 점을 분명히 말하고 있나요?

place_input: {en: Input, ko: 입력}
place_reply: {en: Model reply, ko: 모델 응답}
place_ran: {en: What ran, ko: 실행된 것}
place_result: {en: Tool result, ko: 도구 결과}
place_next_request: {en: Next request, ko: 다음 요청}
place_ending: {en: Ending, ko: 종료}
status_fine: {en: fine, ko: 정상}
status_look: {en: look here, ko: 확인 필요}
status_not_reached: {en: not reached, ko: 해당 없음}
status_unseen: {en: not seen, ko: 볼 수 없음}
fact_unseen: {en: "No function was seen to run. One may have run out of the probe's sight.", ko: 실행된 함수를 보지 못했습니다. 프로브가 볼 수 없는 곳에서 실행됐을 수 있습니다.}
fact_partly_seen: {en: "Calls that entered the function: {ran} of {asked}. Not known: {unknown}", ko: "호출 {asked}개 중 {ran}개가 실행됐고 {unknown}개는 알 수 없습니다."}
fact_going_on: {en: The run has not ended., ko: 실행이 아직 끝나지 않았습니다.}
about: {en: "This is about the last of {count} questions:", ko: "질문 {count}개 중 마지막 질문의 진단입니다:"}
fact_tools: {en: "Offered: {names}", ko: "제공한 도구: {names}"}
fact_no_tools: {en: No tool was offered., ko: 제공한 도구가 없습니다.}
fact_forgot: {en: The question was sent without the earlier messages., ko: 이전 메시지 없이 질문만 보냈습니다.}
fact_no_reply: {en: No complete reply came., ko: 완성된 응답이 오지 않았습니다.}
fact_no_call: {en: "No call. {reason}", ko: "호출이 없습니다. {reason}"}
fact_calls: {en: "Asked for: {names}", ko: "요청한 도구: {names}"}
fact_nothing_to_run: {en: Nothing was asked for., ko: 실행할 호출이 없습니다.}
fact_ran: {en: "Calls that entered the function: {ran} of {asked}", ko: "호출 {asked}개 중 {ran}개가 실제로 실행됐습니다."}
fact_no_result: {en: There is no result., ko: 결과가 없습니다.}
fact_outcomes: {en: "Outcomes: {outcomes}", ko: "처리 결과: {outcomes}"}
fact_no_next_request: {en: No request followed a call., ko: 호출 뒤에 보낸 요청이 없습니다.}
fact_carried: {en: "Results sent back with their calls: {carried} of {asked}", ko: "호출 {asked}개 중 {carried}개의 결과를 호출과 짝지어 돌려보냈습니다."}
fact_waiting: {en: The run is paused., ko: 실행이 일시 정지된 상태입니다.}
