call_index:
  en: The calls were unnumbered or misnumbered, so they were told apart by ID and name.
  ko: 호출 번호가 없거나 잘못되어 ID와 이름으로 호출을 구분했습니다.
call_id:
  en: A call's ID was missing or already used, so it was given a new one.
  ko: 호출 ID가 없거나 이미 쓰인 값이라 새 ID를 붙였습니다.
call_name:
  en: A tool's name came late, in pieces or twice. It was put together once.
  ko: 도구 이름이 늦게, 나뉘어서 또는 두 번 와서 하나로 합쳤습니다.
repeated_call:
  en: The server sent the same call twice. It counts once.
  ko: 서버가 같은 호출을 두 번 보내서 한 번만 처리했습니다.
arguments_object:
  en: The arguments came as an object, not as JSON text.
  ko: 인자가 JSON 문자열이 아닌 객체로 와서 변환했습니다.
arguments_blank:
  en: Blank arguments were read as an empty object.
  ko: 비어 있는 인자를 빈 객체로 읽었습니다.
arguments_broken:
  en: The arguments are not a whole JSON object, so the call cannot run. The history carries an empty object.
  ko: 인자가 완전한 JSON 객체가 아니어서 실행할 수 없습니다. 대화 기록에는 빈 객체를 넣었습니다.
arguments_repeated:
  en: The server sent the arguments more than once. They count once.
  ko: 서버가 인자를 여러 번 보냈습니다. 한 번만 반영했습니다.
finish_reason:
  en: The stop reason was missing, repeated or at odds with the calls. The calls decide.
  ko: 종료 이유가 없거나 반복됐거나 호출과 맞지 않았습니다. 호출 유무를 기준으로 판단했습니다.
content_blocks:
  en: The content came as blocks. Their text was joined.
  ko: 내용이 블록으로 와서 텍스트만 이어 붙였습니다.
refusal:
  en: The refusal was kept. LangChain drops a streamed one.
  ko: 거절 메시지를 보존했습니다. LangChain은 스트리밍된 거절을 버립니다.
usage:
  en: Token usage came more than once. It counts once.
  ko: 토큰 사용량이 여러 번 와서 한 번만 셌습니다.
carried_fields:
  en: The reply's reasoning or signature is kept, and goes back with the next request.
  ko: 응답의 추론 필드나 서명을 보관했다가 다음 요청에 돌려보냅니다.
call_in_text:
  en: The text looks like a call that the server did not parse. Text is never run.
  ko: 서버가 해석하지 못한 호출이 텍스트에 남은 것 같습니다. 텍스트는 실행하지 않습니다.
reply_form:
  en: The server ignored the stream setting. Its reply was converted.
  ko: 서버가 stream 설정을 무시해서 응답 형식을 변환했습니다.
restarted:
  en: The server began its reply again. Only the last attempt counts.
  ko: 서버가 응답을 처음부터 다시 보냈습니다. 마지막 응답만 반영했습니다.
request_option:
  en: The server rejected an option, so the request was adjusted and sent again.
  ko: 서버가 옵션을 거부해서 요청을 고쳐 다시 보냈습니다.
name_markup:
  en: The server left a control token or a namespace on the tool's name. It was taken off.
  ko: 서버가 도구 이름에 제어 토큰이나 네임스페이스를 남겨서 떼어 냈습니다.
call_dropped:
  en: The model tried to call a tool, and the server dropped the call as malformed. What is left is no answer.
  ko: 모델이 도구를 호출하려 했지만 형식이 잘못되어 서버가 버렸습니다. 남은 텍스트는 답변이 아닙니다.
reasoning_in_text:
  en: The server left the model's reasoning in the text. It was set apart from the answer.
  ko: 서버가 모델의 추론을 텍스트에 남겨서 답변과 분리했습니다.
