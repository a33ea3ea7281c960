title: {en: Evaluate, ko: 평가}
lead:
  en: One good run proves little. Run a set of questions twice, change one thing, and see which stage moves.
  ko: 한 번 잘된 실행만으로는 알 수 없습니다. 한 가지만 바꿔서 같은 질문 세트를 두 번 실행하고, 어느 단계가 달라지는지 확인하세요.
change: {en: What to change, ko: 바꿀 것}
change_descriptions: {en: Descriptions, ko: 설명}
change_loop: {en: Loop, ko: 루프}
change_prompt: {en: Prompt, ko: 프롬프트}
change_model: {en: Model, ko: 모델}
other_prompt: {en: "Your system prompt, to compare with the course's", ko: 기본 프롬프트와 비교할 시스템 프롬프트}
other_model: {en: A second model on the same server, ko: 같은 서버에 있는 다른 모델}
questions: {en: Questions, ko: 질문}
questions_all: {en: All, ko: 전체}
questions_en: {en: English, ko: 영어}
questions_ko: {en: Korean, ko: 한국어}
questions_own: {en: My CSV, ko: 내 CSV}
own_file: {en: "Your questions, as CSV", ko: 질문 파일(CSV)}
kept_file: {en: "Using {name}, which you chose earlier.", ko: "앞서 고른 파일을 사용합니다: {name}"}
own_help:
  en: Only the columns `question` and `tools` are required. Start from the shipped set to see the others.
  ko: "`question`과 `tools` 열만 필수입니다. 나머지 열은 기본 질문 세트를 내려받아 참고하세요."
template: {en: Download the shipped set, ko: 기본 질문 세트 내려받기}
replies: {en: Replies, ko: 응답}
replies_recorded: {en: Recorded, ko: 녹화}
replies_live: {en: Live, ko: 실제 모델}
recorded_note:
  en: "Replies recorded from {model}. The graph and the tools run again."
  ko: "{model}의 녹화된 응답을 사용합니다. 그래프와 도구는 다시 실행됩니다."
live_note:
  en: "{model} answers every question twice, which takes time and tokens."
  ko: "{model} 모델이 모든 질문에 두 번씩 답하므로 시간과 토큰이 듭니다."
needs_model:
  en: The recording does not cover this choice. It needs a real model.
  ko: 녹화에 없는 조합이라 실제 모델이 필요합니다.
set_up: {en: Set up a model, ko: 모델 설정하기}
start: {en: Run both variants, ko: 두 조건 모두 실행}
start_over: {en: Start over, ko: 처음부터 다시}
saved: {en: Saved evaluations, ko: 저장한 평가}
open_zip: {en: Open a ZIP of traces, ko: 트레이스 ZIP 열기}
cancel: {en: Cancel, ko: 취소}
progress: {en: "Runs finished: {done} of {total}", ko: "실행 {total}개 중 {done}개 완료"}

variant_precise: {en: Precise descriptions, ko: 정확한 설명}
variant_vague: {en: Vague descriptions, ko: 모호한 설명}
variant_manual: {en: Manual loop, ko: 수동 루프}
variant_prebuilt: {en: Prebuilt agent, ko: 기본 제공 에이전트}
variant_course_prompt: {en: The course's prompt, ko: 기본 프롬프트}
variant_own_prompt: {en: Your prompt, ko: 내 프롬프트}
variant_first_model: {en: "A: {model}", ko: "A: {model}"}
variant_second_model: {en: "B: {model}", ko: "B: {model}"}
measure_selection: {en: Selection, ko: 도구 선택}
measure_arguments: {en: Arguments, ko: 인자}
measure_execution: {en: Execution, ko: 실행}
measure_answer: {en: Answer, ko: 답변}
measure_overall: {en: All stages, ko: 모든 단계}
chart: {en: The share of runs that passed each stage under each variant, ko: 조건별로 각 단계를 통과한 실행의 비율}
denominators:
  en: Passed out of judged. A stage that a run never reached is left out, so the totals differ.
  ko: 판정한 실행 중 통과한 수입니다. 도달하지 못한 단계는 세지 않으므로 분모가 서로 다릅니다.
unjudged:
  en: "Runs that missed nothing but whose answer could not be judged: {count}. They do not count as passes. Give their rows answer_contains."
  ko: "놓친 단계는 없지만 답변을 판정하지 못한 실행 {count}개는 통과로 세지 않습니다. 그 행에 answer_contains를 적으세요."
rejected_own:
  en: "Runs whose call was rejected because nobody was there to approve it: {count}. Their answers are not judged. To let the tool run, start the lab with {flags}."
  ko: "승인할 사람이 없어 호출이 거부된 실행 {count}개는 답변을 판정하지 않습니다. 도구를 실행하려면 다음 옵션을 붙여 시작하세요: {flags}"
rejected_sample:
  en: "Runs whose call was rejected: {count}. An evaluation never approves a sample tool's write, so their answers are not judged."
  ko: "호출이 거부된 실행 {count}개는 답변을 판정하지 않습니다. 평가에서는 예제 도구의 쓰기를 승인하지 않습니다."
look: {en: Needs a look, ko: 확인 필요}
looks:
  en: "A figure such as +1? counts answers that need a look ({count} in all). They are neither passes nor misses until a person settles them on the Evaluate page."
  ko: "+1? 같은 표시는 확인이 필요한 답변의 수입니다(모두 {count}개). 평가 페이지에서 사람이 판정하기 전에는 통과로도 실패로도 세지 않습니다."
looks_title: {en: "Needs a look: {count}. Is the answer right?", ko: "확인 필요 {count}개. 답변이 맞나요?"}
looks_later: {en: "{count} more will appear as you settle these from the top.", ko: "위에서부터 판정하면 나머지 {count}개가 차례로 나타납니다."}
settle_right: {en: Right, ko: 맞음}
settle_wrong: {en: Wrong, ko: 틀림}
unsettle: {en: Undo, ko: 판정 취소}
see_trace: {en: See the trace, ko: 트레이스 보기}
settled_count: {en: "Answers that a person settled: {count}.", ko: "사람이 판정한 답변은 {count}개입니다."}
settled_miss: {en: A person marked this answer wrong., ko: 사람이 틀렸다고 판정한 답변입니다.}
result_of: {en: "{name} · {count} questions", ko: "{name} · 질문 {count}개"}
shipped_set: {en: "The shipped set: {part}", ko: "기본 질문 세트: {part}"}
measured:
  en: "{model}, one run of each of {count} model-labelled questions, half of them in Korean."
  ko: "모델이 정답을 붙인 질문 {count}개(절반은 한국어)를 {model} 모델로 한 번씩 실행한 결과입니다."

misses: {en: "Misses: {count}. Open one to see its trace.", ko: "놓친 실행 {count}개. 하나를 골라 트레이스를 확인하세요."}
no_misses: {en: No scored run missed., ko: 채점한 실행은 모두 통과했습니다.}
show_more: {en: Show more, ko: 더 보기}
results_csv: {en: Results (CSV), ko: 결과(CSV)}
traces_zip: {en: Traces (ZIP), ko: 트레이스(ZIP)}
no_tool: {en: no tool, ko: 도구 없음}
missed_calls: {en: "Expected {expected}. The model asked for {asked}.", ko: "기대한 호출: {expected} / 모델의 요청: {asked}"}
missed_extra:
  en: "More calls than expected. Expected {expected}. The model asked for {asked}."
  ko: "호출이 기대보다 많습니다. 기대한 호출: {expected} / 모델의 요청: {asked}"
missed_search:
  en: "The data holds the answer, but these arguments did not find it: {asked}"
  ko: "데이터에는 답이 있지만 이 인자로는 찾지 못했습니다: {asked}"
missed_execution: {en: "A tool did not finish well. {outcomes}", ko: "도구가 정상적으로 끝나지 않았습니다. {outcomes}"}
answer_missing: {en: 'The answer lacks "{quote}".', ko: '답변에 없는 문구: "{quote}"'}
answer_denied: {en: 'The answer denies "{quote}", or only promises it.', ko: '답변이 부정하거나 앞으로의 일로만 말한 문구: "{quote}"'}
answer_forbidden: {en: 'The answer must not say "{quote}".', ko: '답변에 있으면 안 되는 문구: "{quote}"'}
answer_doubtful:
  en: 'The answer should say "{quote}". It has the words, but a denial may apply to them.'
  ko: '있어야 하는 문구가 있지만 부정하는 말이 여기에 걸릴 수 있습니다: "{quote}"'
answer_perhaps_forbidden:
  en: 'The answer must not say "{quote}". It has the words, but a denial may apply to them.'
  ko: '있으면 안 되는 문구가 있지만 부정하는 말이 여기에 걸릴 수 있습니다: "{quote}"'
answer_unsourced: {en: 'Neither the question nor a result holds "{quote}".', ko: '질문에도 결과에도 없는 내용: "{quote}"'}
answer_misplaced: {en: 'This figure belongs to another town: "{quote}".', ko: '다른 지역의 수치입니다: "{quote}"'}

incomplete: {en: "Only {scored} of {total} runs were scored.", ko: "실행 {total}개 중 {scored}개만 채점했습니다."}
waiting: {en: "The server asks for a pause: {seconds} s", ko: "서버가 요청한 대기 시간: {seconds}초"}
saved_in: {en: "The runs are saved in {path}.", ko: "실행을 저장한 파일: {path}"}
resumable:
  en: The runs so far are saved in {path}. Give the same command again to do the rest.
  ko: "지금까지의 실행은 {path}에 있습니다. 같은 명령을 다시 실행하면 나머지를 이어서 합니다."
resumable_page: {en: Start it again with the same choices and server to do the rest., ko: 같은 설정과 서버로 다시 실행하면 나머지를 이어서 합니다.}
resumed_command:
  en: "Resuming: {count} runs come from {path}. Add --fresh to start over."
  ko: "{path}에 있는 실행 {count}개에 이어서 합니다. 처음부터 하려면 --fresh를 붙이세요."
set_aside:
  en: "{path} held an earlier evaluation, which is kept as {aside}."
  ko: "{path}에 이전 평가가 있어 따로 보관했습니다: {aside}"
resumed: {en: "Resumed after {count} runs", ko: "실행 {count}개에 이어서 함"}
cancelled: {en: You cancelled the rest., ko: 나머지는 취소했습니다.}
server_errors: {en: The server gave no usable reply to the others., ko: 나머지는 서버에서 쓸 수 있는 응답이 오지 않았습니다.}
off_recording:
  en: The recording holds no run of the others. Other questions, tools or prompts need a real model.
  ko: 나머지 실행은 녹화에 없습니다. 질문, 도구, 프롬프트가 다르면 실제 모델이 필요합니다.

error_scripted:
  en: These replies were scripted or played by a person, so a score would measure no model.
  ko: 대본이거나 사람이 직접 쓴 응답이라 채점해도 모델을 평가한 것이 아닙니다.
error_needs_live:
  en: The recording holds no run with that prompt or model. Set up a real model.
  ko: 그 프롬프트나 모델로 한 실행이 녹화에 없습니다. 실제 모델을 설정하세요.
error_no_prompt: {en: "Give a system prompt of 1 to {limit} characters.", ko: "시스템 프롬프트를 1자 이상 {limit}자 이하로 입력하세요."}
error_no_model: {en: Name the second model., ko: 비교할 모델의 이름을 입력하세요.}
error_cut_short: {en: It stopped before the rest., ko: 나머지를 끝내기 전에 멈췄습니다.}
error_no_file: {en: Choose a CSV file first., ko: 먼저 CSV 파일을 선택하세요.}
error_too_large: {en: "The question file is larger than {megabytes} MB.", ko: "질문 파일이 {megabytes}MB보다 큽니다."}
error_too_many: {en: "The file has more than {cases} questions. Split it.", ko: "질문이 {cases}개를 넘습니다. 파일을 나누세요."}
error_unknown_column:
  en: "{file}, line {line}: the heading {value} is unknown, so its column would check nothing. Use one of: {columns}. Or start it with # to skip it."
  ko: "{file} {line}행: {value} 열 이름을 알 수 없어 이 열로는 아무것도 검사하지 못합니다. 다음 중 하나를 쓰세요: {columns}. 건너뛰려면 이름 앞에 # 기호를 붙이세요."
error_too_many_phrases: {en: "{file}, line {line} has more than {limit} phrases in one cell.", ko: "{file} {line}행의 셀 하나에 문구가 {limit}개를 넘습니다."}
error_not_saved: {en: "{path} could not be written: {reason}.", ko: "{path} 파일을 쓰지 못했습니다: {reason}"}
error_no_cases: {en: There is no question to run., ko: 실행할 질문이 없습니다.}
error_same_id: {en: "{file}, line {line} repeats the id {value}.", ko: "{file} {line}행의 id가 앞의 행과 겹칩니다: {value}"}
error_bad_question:
  en: "{file}, line {line} needs a question of 1 to {limit} characters."
  ko: "{file} {line}행에 1자 이상 {limit}자 이하의 질문이 필요합니다."
error_bad_language:
  en: "{file}, line {line} has the language {value}. Write en or ko, or leave it empty."
  ko: "{file} {line}행의 language 값({value})을 알 수 없습니다. en이나 ko로 쓰거나 비워 두세요."
error_too_many_calls: {en: "{file}, line {line} expects more than {limit} calls.", ko: "{file} {line}행의 호출이 {limit}개를 넘습니다."}
error_unknown_tool:
  en: "{file}, line {line} names the tool {value}. Separate tools with |, leave the cell empty for none, and choose from: {known}."
  ko: "{file} {line}행에 없는 도구가 있습니다({value}). 여러 개는 |로 구분하고, 필요 없으면 비워 두세요. 사용할 수 있는 도구: {known}"
error_bad_arguments:
  en: '{file}, line {line} has the arguments {value}. Write a JSON list with one object for each tool, such as [{{"days_after": 7}}], or leave it empty.'
  ko: '{file} {line}행의 arguments를 읽을 수 없습니다({value}). [{{"days_after": 7}}]처럼 도구마다 객체가 하나씩 있는 JSON 목록으로 쓰거나 비워 두세요.'
error_unknown_argument:
  en: "{file}, line {line}: {tool} has no argument called {value}."
  ko: "{file} {line}행: {tool} 도구에는 {value} 인자가 없습니다."
error_rewritten_date:
  en: "{file}, line {line} expects {value}, which looks like a date that a spreadsheet rewrote. Tools write 2026-03-19. End the cell with | to keep it as typed."
  ko: "{file} {line}행의 값({value})은 스프레드시트가 바꾼 날짜 같습니다. 도구는 2026-03-19 형식으로 씁니다. 입력한 그대로 두려면 셀 끝에 | 기호를 붙이세요."
error_bad_archive:
  en: This is not a whole ZIP of trace files. Make one with eval --save.
  ko: 트레이스 파일을 담은 온전한 ZIP 파일이 아닙니다. eval --save로 만든 파일을 지정하세요.
error_archive_too_large:
  en: The archive holds more than {runs} runs or {megabytes} MB.
  ko: 압축 파일이 한도(실행 {runs}개, {megabytes}MB)를 넘습니다.
error_sheet: {en: "{problem}", ko: "{problem}"}
