source_scripted: {en: Scripted, ko: 대본}
source_recorded: {en: "Recorded: {model}", ko: "녹화: {model}"}
source_live: {en: "Live: {model}", ko: "실제 모델: {model}"}
source_played: {en: Played by you, ko: 직접 모델 역할}
source_watched: {en: "Watched: {model}", ko: "관찰: {model}"}
loop_own: {en: Your agent, ko: 내 에이전트}
loop_manual: {en: Manual loop, ko: 수동 루프}
loop_prebuilt: {en: Prebuilt agent, ko: 기본 제공 에이전트}
bare: {en: bare, ko: 안전장치 없음}
ended: {en: Ended, ko: 종료}
handover: {en: the model has stopped; your code runs, ko: 모델은 여기서 멈춥니다. 이제 내 코드 차례입니다}
model_calls: {en: model calls, ko: 모델 호출}
tools_run: {en: tools run, ko: 실행된 도구}
results: {en: results sent, ko: 보낸 결과}
view: {en: View, ko: 보기}
view_messages: {en: Messages, ko: 메시지}
view_graph: {en: Graph, ko: 그래프}
view_wire: {en: Wire, ko: 통신}
view_time: {en: Time, ko: 시간}
view_diagnose: {en: Diagnose, ko: 진단}
view_figures: {en: Figures, ko: 수치}
view_code: {en: Code, ko: 코드}
view_matrix: {en: Fault matrix, ko: 결함 표}

invitation:
  en: Start a run, and each message appears here as it happens.
  ko: 실행을 시작하면 오가는 메시지가 여기에 차례로 나타납니다.
fold: {en: Fold or unfold the panel, ko: 패널 접기·펴기}
actor_code: {en: Your code, ko: 내 코드가}
actor_model: {en: The model, ko: 모델이}
step_1: {en: sends the question and the tool definitions., ko: 질문과 도구 정의를 보냅니다.}
step_2: {en: "asks for a tool, and stops.", ko: 도구를 요청하고 멈춥니다.}
step_3: {en: runs the function., ko: 함수를 실행합니다.}
step_4: {en: sends the result back., ko: 결과를 돌려보냅니다.}
step_5: {en: writes the answer., ko: 답변을 씁니다.}

writing: {en: writing…, ko: 작성 중…}
unfinished: {en: unfinished, ko: 미완성}
queued: {en: "waiting for the model: place {place}", ko: "모델 대기 중: {place}번째"}
running: {en: running…, ko: 실행 중…}
no_result: {en: ran · no result, ko: 실행됨 · 결과 없음}
not_run: {en: did not run, ko: 실행 안 됨}
not_json: {en: not a JSON object, ko: JSON 객체 아님}
no_id: {en: no ID, ko: ID 없음}
no_such_call: {en: matches no call, ko: 짝이 되는 호출 없음}
edited: {en: edited by you, ko: 직접 수정함}
repaired: {en: "Repaired:", ko: "보정:"}
empty_result: {en: (an empty string), ko: (빈 문자열)}
whole_result: {en: "All {count} characters", ko: "전체 {count}자 보기"}
forgot: {en: a new request starts empty; nothing above is sent, ko: 새 요청은 빈 상태로 시작합니다. 위 내용은 보내지 않습니다}

paused_before: {en: "Paused before {node}.", ko: "{node} 노드 앞에서 멈춤."}
pause_model:
  en: Next, your code sends the messages to the model.
  ko: 다음 단계에서 코드가 메시지를 모델에 보냅니다.
pause_tools:
  en: The model has asked, and this call has not run. It runs only if your code runs it.
  ko: 모델은 요청만 했고 호출은 아직 실행되지 않았습니다. 코드가 실행해야 비로소 실행됩니다.
pause_step: {en: Next runs this node., ko: 다음을 누르면 이 노드를 실행합니다.}
pause_play:
  en: You are the model. These messages and the tool schemas are all you know.
  ko: 이제 직접 모델이 되어 보세요. 아는 것은 위 메시지와 도구 스키마뿐입니다.
pause_tool_approval:
  en: This tool may change something, so it waits for your decision.
  ko: 무언가를 바꿀 수 있는 도구라 내 결정을 기다립니다.
pause_attach_ids:
  en: You are the executor. Choose the ID that each result carries back.
  ko: 이제 직접 실행 담당이 되어 보세요. 각 결과에 붙여 보낼 ID를 고르세요.

stop: {en: Stop, ko: 중지}
back: {en: Back, ko: 이전}
next: {en: Next, ko: 다음}
run_to_end: {en: Run to the end, ko: 끝까지 실행}
reset: {en: Reset, ko: 초기화}
position: {en: Step, ko: 단계}

request: {en: "Request {number}", ko: "요청 {number}"}
response: {en: "Reply {number}", ko: "응답 {number}"}
tool_count: {en: "definitions: {count}", ko: "정의 {count}개"}
no_tools_field: {en: This request has no tools field., ko: 이 요청에는 tools 필드가 없습니다.}
fragments: {en: "The arguments, in the pieces that they arrived in:", ko: "인자가 도착한 조각 그대로:"}
exact_bytes: {en: Exact bytes, ko: 원문 그대로 보기}

active_node: {en: "The graph. The active node is {node}.", ko: "그래프. 현재 노드는 {node}입니다."}
graph_key:
  en: "Solid edge: always taken. Dashed edge: chosen by the routing function."
  ko: "실선은 항상 지나는 엣지, 점선은 라우팅 함수가 고르는 엣지입니다."

seconds: {en: seconds, ko: 초}
model_call: {en: "model call {number}", ko: "모델 호출 {number}"}
tokens: {en: "{sent} in · {written} out", ko: "입력 {sent} · 출력 {written}"}
no_usage: {en: no token count, ko: 토큰 수 없음}
the_model: {en: The model (tokens), ko: 모델(토큰)}
your_code: {en: Your code, ko: 내 코드}
nothing_timed: {en: Nothing has finished yet., ko: 아직 끝난 단계가 없습니다.}
staged_time:
  en: No live model ran, so the model's time is only the playback pace, and a script's tokens are estimates. The tools' times are real.
  ko: 실제 모델이 아니므로 모델 시간은 재생 속도일 뿐이고 대본의 토큰 수는 추정치입니다. 도구 시간은 실제 값입니다.
not_timed_yet: {en: The chart appears when the run pauses or ends., ko: 실행이 멈추거나 끝나면 차트가 나타납니다.}
not_yet: {en: The diagnosis appears when the run has ended., ko: 실행이 끝나면 진단이 나타납니다.}

trace_file: {en: Trace file, ko: 트레이스 파일}
save_trace: {en: Save trace, ko: 트레이스 저장}
open_trace: {en: Open a saved trace, ko: 저장한 트레이스 열기}
replay: {en: Run it again, ko: 다시 실행}
replay_help:
  en: The saved replies stand in for the model, while the graph and the tools really run.
  ko: 저장된 응답이 모델을 대신하고 그래프와 도구는 실제로 실행됩니다.
sent_to_langsmith: {en: This run was sent to LangSmith., ko: 이 실행을 LangSmith로 보냈습니다.}
cannot_replay:
  en: This trace can be read but not run again. Its question or its loop does not fit its replies.
  ko: 이 트레이스는 볼 수는 있지만 다시 실행할 수 없습니다. 질문이나 루프가 저장된 응답과 맞지 않습니다.
entries_left_out:
  en: "{entries} is not shown. Trace file › Save request gives every byte."
  ko: "{entries} 부분은 표시하지 않습니다. 트레이스 파일 › 요청 저장으로 원문 전체를 받을 수 있습니다."
request_number: {en: Model call, ko: 모델 호출}
save_request: {en: Save request, ko: 요청 저장}
older_exchanges:
  en: "Earlier model calls that are not shown: {count}. The saved trace holds them all."
  ko: "앞선 모델 호출 {count}개는 표시하지 않습니다. 저장한 트레이스에는 모두 들어 있습니다."
reasoning: {en: "Reasoning (no part of the answer)", ko: "추론(답변에 포함되지 않음)"}
provider_ran: {en: "Run by the provider, not by your code", ko: 내 코드가 아니라 제공사가 실행함}
dropped:
  en: that question got no answer, and is left out of the requests below
  ko: 위 질문은 답을 받지 못해 아래 요청에는 들어가지 않습니다
from_elsewhere:
  en: This address names a run in another browser. Here the same scenario begins afresh, with none of that run's decisions or edits.
  ko: 이 주소는 다른 브라우저의 실행을 가리킵니다. 여기서는 그 실행의 결정이나 수정 없이 같은 시나리오를 처음부터 시작합니다.
gone:
  en: This address names a run that is not kept here. A browser keeps only its own recent runs, until the app restarts. Nothing has run again.
  ko: 이 주소가 가리키는 실행은 여기에 남아 있지 않습니다. 브라우저는 자신의 최근 실행만 앱을 다시 시작할 때까지 보관합니다. 다시 실행한 것은 없습니다.
run_afresh: {en: Run it afresh, ko: 처음부터 다시 실행}
runs: {en: Recent, ko: 최근 실행}
runs_kept:
  en: "Kept until the app restarts: your latest {count} files, forks and runs that you took part in, and {count} other runs."
  ko: "앱을 다시 시작할 때까지 파일, 분기, 직접 참여한 실행은 최근 {count}개, 그 밖의 실행도 {count}개를 보관합니다."
held_run:
  en: The class is voting. The instructor will start this run.
  ko: 투표가 진행 중입니다. 이 실행은 강사가 시작합니다.
listed: {en: your code asked what the server offers, ko: 내 코드가 서버에 도구 목록을 물었습니다}
