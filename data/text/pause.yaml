approve: {en: Approve, ko: 승인}
reject: {en: Reject, ko: 거부}
edit_hint: {en: "To edit, change a field and approve.", ko: 고치려면 값을 바꾼 뒤 승인하세요.}
may_have_run:
  en: "An earlier call may already have taken effect: {call}"
  ko: "앞선 호출이 이미 반영되었을 수 있습니다: {call}"
bad_edit:
  en: "The edit does not fit the schema, so nothing ran: {problem}"
  ko: "수정한 값이 스키마에 맞지 않아 실행하지 않았습니다: {problem}"
name_listed: {en: name is listed, ko: 목록에 있는 이름}
arguments_fit: {en: arguments fit, ko: 스키마에 맞는 인자}
which_id: {en: "The ID on result {number}", ko: "결과 {number}에 붙일 ID"}
no_result: {en: send no result, ko: 결과 보내지 않기}
run_and_send: {en: Run the functions and send the results, ko: 함수를 실행하고 결과 보내기}
your_tools: {en: "The tool schemas that you were sent ({count})", ko: "전달받은 도구 스키마 {count}개"}
ask_for_tool: {en: Ask for a tool, ko: 요청할 도구}
another_call: {en: Ask for another, ko: 추가로 요청할 도구}
no_tool: {en: None, ko: 없음}
your_text: {en: Your text, ko: 응답 텍스트}
send_reply: {en: Send the reply, ko: 응답 보내기}
