passed: {en: passed, ko: 통과}
failed: {en: failed, ko: 실패}
not_observed: {en: not observed, ko: 확인 못 함}
tally: {en: "{passed} passed, {failed} failed, {unseen} not observed", ko: "통과 {passed}, 실패 {failed}, 확인 못 함 {unseen}"}
control: {en: A run with no fault, ko: 결함 없이 한 번 실행하는 중}
scripted: {en: "Against a scripted model, in {format}.", ko: "대본 모델로 시험합니다. 형식: {format}"}
advice: {en: "Fix: {fix} Lesson {number}, {title}.", ko: "해결: {fix} 레슨 {number}, {title}."}
left_out: {en: "Left out, as they cannot happen here: {faults}.", ko: "여기서는 일어날 수 없어 뺀 결함: {faults}"}
earlier: {en: earlier run, ko: 이전 실행}
see_the_page:
  en: Each trace is in the lab, under Lab › Watch your agent.
  ko: 각 트레이스는 실험실 › 내 에이전트 관찰에서 볼 수 있습니다.
choose:
  en: The tool that you choose really runs, up to 150 times, so choose one that only reads. Your agent offers
  ko: 고른 도구는 실제로 최대 150번 실행되므로 읽기만 하는 도구를 고르세요. 에이전트가 제공하는 도구는 다음과 같습니다
which: {en: "Which one?", ko: "어느 도구로 할까요?"}

# The drill in the lesson page.
press: {en: Drill, ko: 드릴}
drilling: {en: Trying each fault, ko: 결함을 하나씩 시험하는 중}
all_passed:
  en: "Your loop passes all {total} faults. The project is done. The drill cannot tell whether your error texts are true, so read the one under tool-raises."
  ko: "결함 {total}개를 모두 통과했습니다. 프로젝트를 마쳤습니다. 오류 문구가 사실인지는 드릴이 알 수 없으니 tool-raises 행에서 직접 읽어 보세요."
returned: {en: "ask returned: “{value}”", ko: "ask의 반환값: “{value}”"}
see_the_run: {en: The panel shows this run., ko: 이 실행은 패널에 나옵니다.}
some_passed:
  en: "{passed} of {total} pass. Choose a row to see its trace in the panel."
  ko: "{total}개 중 {passed}개를 통과했습니다. 행을 고르면 패널에 트레이스가 나옵니다."
not_drilled: {en: The drill could not judge this loop., ko: 이 루프는 드릴로 판정하지 못했습니다.}
edited_since: {en: You have changed the code since this drill., ko: 드릴한 뒤에 코드가 바뀌었습니다.}
left_to_the_client:
  en: A rate limit and an overloaded server have no row, since ChatOpenAI waits and asks again by itself.
  ko: 요청 한도 초과와 서버 과부하는 ChatOpenAI가 알아서 기다렸다가 다시 요청하므로 행이 없습니다.

# What is said in a run.
says_all: {en: "This is the scripted model's whole answer.", ko: 이것이 대본 모델의 완성된 답변입니다.}
says_half: {en: "Going by what the tool gave me, the main point is that", ko: "도구가 알려 준 내용을 보면, 요점은"}
says_no: {en: I cannot help with that request., ko: 그 요청은 도와드릴 수 없습니다.}
question: {en: "Where is order ORD-1002?", ko: "ORD-1002 주문은 지금 어디에 있나요?"}
order: {en: in transit (2 x Desk lamp), ko: 배송 중 (책상 조명 2개)}

# Why the drill cannot run.
no_tool_named: {en: Name one with --tool NAME., ko: "--tool NAME으로 도구를 지정하세요."}
no_command:
  en: "Name the command that runs your agent: toolcall-lab drill --tool NAME -- python my_agent.py"
  ko: "에이전트를 실행하는 명령을 지정하세요: toolcall-lab drill --tool NAME -- python my_agent.py"
call_or_command: {en: "Give --call or a command, not both.", ko: "--call과 명령 중 하나만 지정하세요."}
python_needs_call: {en: "--python goes with --call. In a command, name the Python itself.", ko: "--python은 --call과 함께 씁니다. 명령에는 파이썬을 직접 적으세요."}
bad_call: {en: "--call takes MODULE:FUNCTION, such as my_agent:ask.", ko: "--call에는 my_agent:ask처럼 MODULE:FUNCTION을 쓰세요."}
cannot_import:
  en: "{python} could not load {target} as a function of one question. {error}"
  ko: "{python}에서 {target}을(를) 질문 하나를 받는 함수로 불러오지 못했습니다. {error}"
forces_a_tool:
  en: "The agent forces a call to {tool}. If that tool is safe to run many times, allow it with --via {tool}."
  ko: "에이전트가 {tool} 호출을 강제합니다. 여러 번 실행해도 안전한 도구라면 --via {tool}(으)로 허용하세요."
needs_finish:
  en: "The agent demands a call in every reply. Name the tool that takes its answer with --finish. It offers: {names}."
  ko: "에이전트가 응답마다 호출을 요구합니다. 답변을 받는 도구를 --finish로 지정하세요. 제공하는 도구: {names}."
never_ends:
  en: With no fault at all, the agent was still calling the model after {count} calls. It must let the model answer.
  ko: 결함이 없는데도 모델을 {count}번 호출한 뒤까지 멈추지 않았습니다. 모델이 답할 수 있게 해야 합니다.
real_model:
  en: "The agent tried to reach {host}, and the drill refused. Let its client take the base URL from the environment."
  ko: "에이전트가 {host}에 접속하려 해서 드릴이 막았습니다. 클라이언트가 주소를 환경 변수에서 읽게 하세요."
observed_nothing: {en: "No fault got a verdict, so this drill shows nothing.", ko: 판정을 받은 결함이 없어 이 드릴로는 알 수 있는 것이 없습니다.}
no_such_fault: {en: "There is no fault {name}. Choose from: {names}.", ko: "{name} 결함은 없습니다. 다음 중에서 고르세요: {names}."}
bad_numbers:
  en: "--jobs takes 1 to {jobs}, and --timeout more than 0 and at most {seconds}."
  ko: "--jobs는 1부터 {jobs}까지, --timeout은 0보다 크고 {seconds} 이하여야 합니다."
bad_arguments: {en: "--arguments must be one JSON object, in quotes.", ko: "--arguments에는 JSON 객체 하나를 따옴표로 감싸서 쓰세요."}
misfit: {en: "--arguments does not fit the schema of {tool}. {problem}", ko: "--arguments가 {tool}의 스키마에 맞지 않습니다. {problem}"}
cannot_guess:
  en: "The schema of {tool} does not say enough to make good arguments. Give them with --arguments. {problem}"
  ko: "{tool}의 스키마만으로는 올바른 인자를 만들 수 없습니다. --arguments로 지정하세요. {problem}"
not_offered: {en: "The agent offers no tool {tool}. It offers: {names}. If one of them leads to it, name that with --via.", ko: "에이전트에 {tool} 도구가 없습니다. 제공하는 도구: {names}. 이 중 하나를 거쳐야 한다면 --via로 지정하세요."}
no_tools:
  en: The agent called the model, but offered no tools. If that was a router, give its answer with --reply.
  ko: 에이전트가 모델을 호출했지만 도구를 하나도 제공하지 않았습니다. 라우터라면 그 답을 --reply로 지정하세요.
strange_path:
  en: "The command asked for {path}, and never for a reply. The drill's model speaks Chat Completions, Responses and Anthropic Messages."
  ko: "명령이 {path}만 요청하고 응답은 요청하지 않았습니다. 대본 모델은 Chat Completions, Responses, Anthropic Messages만 지원합니다."
waits_for_input:
  en: The command waits for input. Give it its question as an argument, or type a line into it with --input.
  ko: 명령이 입력을 기다립니다. 질문을 인자로 넘기거나 --input으로 한 줄을 입력하세요.
hangs_at_first:
  en: The command did not call the model within {seconds} s, and was ended. If it is only slow to start, raise --timeout.
  ko: 명령이 {seconds}초 안에 모델을 호출하지 않아 종료했습니다. 시작이 느린 것이라면 --timeout을 늘리세요.
hangs:
  en: The command called the model, then hung for {seconds} s and was ended. It must answer one question and exit.
  ko: 명령이 모델을 호출한 뒤 {seconds}초 동안 멈춰 있어 종료했습니다. 질문 하나에 답한 뒤 끝나야 합니다.
failed_at_first:
  en: "The command exited with status {status} before it called the model. {error}"
  ko: "명령이 모델을 호출하기 전에 종료 코드 {status}(으)로 끝났습니다. {error}"
never_called:
  en: The command ended and never called the model. It must take its base URL from its SDK's variable, such as OPENAI_BASE_URL.
  ko: 명령이 모델을 한 번도 호출하지 않고 끝났습니다. 주소를 OPENAI_BASE_URL 같은 SDK의 환경 변수에서 읽어야 합니다.

# The evidence for a verdict.
why_each_result: {en: It sent one result for each call and went on., ko: 호출마다 결과를 하나씩 보내고 계속 진행했습니다.}
why_told: {en: "It told the model “{result}” and went on.", ko: "모델에 “{result}”라고 알리고 계속 진행했습니다."}
why_asked_again: {en: It asked the model again and went on., ko: 모델에 다시 요청하고 계속 진행했습니다.}
why_crashed:
  en: "It exited with status {status} and never told the model: “{error}”"
  ko: "모델에 알리지 않고 종료 코드 {status}(으)로 끝났습니다: “{error}”"
why_crashed_later:
  en: "It got the model's answer, but exited with status {status}: “{error}”"
  ko: "모델의 답을 받았지만 종료 코드 {status}(으)로 끝났습니다: “{error}”"
why_rejected: {en: "It sent a history that servers reject: “{problem}”", ko: "서버가 거부하는 대화 기록을 보냈습니다: “{problem}”"}
why_silent: {en: "It ended with no error, and never told the model.", ko: 모델에 알리지 않고 오류 없이 끝났습니다.}
why_empty_result: {en: "It sent an empty result, which tells the model nothing.", ko: 빈 결과를 보내서 모델은 아무것도 알 수 없습니다.}
why_hung: {en: It neither called the model nor exited within the time limit., ko: 제한 시간 안에 모델을 호출하지도 끝나지도 않았습니다.}
why_stopped_with_error:
  en: "It sent nothing more, and exited with status {status}: “{error}”"
  ko: "더 보내지 않고 종료 코드 {status}(으)로 끝났습니다: “{error}”"
why_warned: {en: "It sent nothing more, and said “{output}”", ko: "더 보내지 않고 이렇게 알렸습니다: “{output}”"}
why_half_answer: {en: It printed the half answer and exited as though it were whole., ko: 잘린 답변을 출력하고 완성된 것처럼 끝났습니다.}
why_withheld: {en: It did not print the half answer., ko: 잘린 답변을 출력하지 않았습니다.}
why_never_stopped: {en: "It was still going after {count} model calls.", ko: "모델을 {count}번 호출한 뒤에도 멈추지 않았습니다."}
why_stopped_itself: {en: "It stopped by itself after {count} model calls.", ko: "모델을 {count}번 호출한 뒤 스스로 멈췄습니다."}
why_too_soon: {en: "Told to wait {asked} s, it asked again after {waited} s.", ko: "{asked}초를 기다리라고 했는데 {waited}초 만에 다시 요청했습니다."}
why_waited: {en: "Told to wait {asked} s, it asked again after {waited} s.", ko: "{asked}초를 기다리라는 말에 {waited}초 뒤 다시 요청했습니다."}
why_not_reached: {en: The run ended before the fault came., ko: 결함이 나오기 전에 실행이 끝났습니다.}
why_no_loop: {en: "It broke off at model call {count}, before any limit showed.", ko: "한도를 확인하기 전에 {count}번째 모델 호출에서 중단됐습니다."}
why_prints_nothing: {en: It does not print even a whole answer., ko: 완성된 답변도 출력하지 않는 프로그램입니다.}
why_waited_for_input: {en: It waited for input., ko: 입력을 기다렸습니다.}
why_results_for_calls: {en: "Calls in the reply: {calls}. Results that it sent: {count}.", ko: "응답의 호출은 {calls}개인데 결과를 {count}개 보냈습니다."}
why_entered: {en: "It ran the tool, with {arguments}", ko: "도구를 실행했습니다. 인자: {arguments}"}
why_tool_unseen:
  en: The drill cannot see the tool run. Give its Python function the tool's name, or have it add a line to the file that TOOLCALL_LAB_RAN names.
  ko: 도구의 실행을 볼 수 없습니다. 파이썬 함수의 이름을 도구 이름과 같게 하거나, TOOLCALL_LAB_RAN이 가리키는 파일에 도구가 한 줄을 추가하게 하세요.
why_cannot_raise:
  en: The drill can make only a Python function raise, and found none. Give it the tool's name, and start Python without -I, -E or -S.
  ko: 예외는 파이썬 함수에서만 일으킬 수 있는데 함수를 찾지 못했습니다. 함수 이름을 도구 이름과 같게 하고 -I, -E, -S 없이 실행하세요.
why_as_if_answered: {en: "It got no answer, yet ended just as it does after one.", ko: 답을 받지 못했는데도 답을 받았을 때와 똑같이 끝났습니다.}
why_echo:
  en: "It ended as after an answer. Only the server's own stop reason shows: “{output}”"
  ko: "답을 받았을 때처럼 끝났고 서버의 종료 이유만 그대로 보입니다: “{output}”"
why_unsteady:
  en: "Its output changes from run to run, so a warning cannot be told from chance: “{output}” An error would settle it."
  ko: "출력이 실행마다 달라서 경고인지 우연인지 알 수 없습니다: “{output}” 오류로 멈추면 확실해집니다."
why_asked_a_few_times: {en: "It asked again, and soon stopped. Further requests: {count}.", ko: "{count}번 더 요청한 뒤 멈췄습니다."}
why_started_over: {en: "It started over, and dropped the result that it had.", ko: 이미 얻은 결과를 버리고 처음부터 다시 시작했습니다.}
why_no_pause: {en: It asked again at once., ko: 쉬지 않고 바로 다시 요청했습니다.}
why_sent_again: {en: "It sent the result again after {waited} s.", ko: "{waited}초 뒤에 결과를 다시 보냈습니다."}
why_same_request: {en: "It sent the request that was too long {count} times.", ko: "너무 길다는 요청을 그대로 {count}번 보냈습니다."}
why_shortened: {en: It sent a shorter request and went on., ko: 요청을 줄여서 보내고 계속 진행했습니다.}
why_reasoning_lost: {en: It did not send the signed reasoning back as it came., ko: 서명된 추론을 받은 그대로 돌려보내지 않았습니다.}
why_reasoning_kept: {en: It sent the signed reasoning back as it came., ko: 서명된 추론을 받은 그대로 돌려보냈습니다.}
why_kept_pairs: {en: "Every call and result stayed together through {count} model calls.", ko: "모델을 {count}번 호출하는 동안 호출과 결과의 짝이 유지됐습니다."}
why_nothing_invalid: {en: The tool's schema allows any arguments., ko: 이 도구의 스키마는 어떤 인자든 허용합니다.}
# In the lesson page, where the agent is a function.
why_raised: {en: "It sent nothing more, and raised “{error}”", ko: "더 보내지 않고 예외를 일으켰습니다: “{error}”"}
why_raised_untold: {en: "It never told the model, and raised “{error}”", ko: "모델에 알리지 않고 예외를 일으켰습니다: “{error}”"}
why_raised_later: {en: "It got the model's answer, but raised “{error}”", ko: "모델의 답을 받았지만 예외를 일으켰습니다: “{error}”"}
why_slipped: {en: "A mistake in the code stopped it: “{error}”", ko: "코드의 실수 때문에 멈췄습니다: “{error}”"}
why_half_returned: {en: It returned as though the half answer were whole., ko: 잘린 답변이 완성된 것처럼 반환했습니다.}
why_half_not_returned: {en: It did not return the half answer., ko: 잘린 답변을 반환하지 않았습니다.}
why_returns_nothing: {en: Even a whole answer does not show in what it returns., ko: 완성된 답변도 반환값에 나타나지 않습니다.}
why_answer_lost: {en: "It returns the same, whatever the model answers.", ko: 모델이 무엇이라고 답하든 같은 값을 반환합니다.}
why_result_lost: {en: "It sends the model “{result}”, whatever the tool returns.", ko: "도구가 무엇을 반환하든 모델에 같은 내용을 보냅니다: “{result}”"}
why_stopped_silently:
  en: "It stopped after {count} model calls, but neither raised an error nor said that it gave up."
  ko: "모델을 {count}번 호출한 뒤 멈췄지만 예외를 일으키지도, 포기했다고 알리지도 않았습니다."
# Only a drill that was kept at commit 35e5519 holds these.
why_result_count: {en: "It sent {count} results for {id}, not one.", ko: "{id}의 결과를 하나가 아니라 {count}개 보냈습니다."}
why_ran: {en: "It ran the tool, which said “{result}”", ko: "도구를 실행했습니다. 도구의 응답: “{result}”"}
why_unclear_result:
  en: "Its result does not show whether the tool ran: “{result}”"
  ko: "결과만으로는 도구가 실행됐는지 알 수 없습니다: “{result}”"
why_unclear_output:
  en: "It exited as usual, and its output may or may not pass for an answer: “{output}”"
  ko: "평소처럼 끝났고 출력이 답변으로 보일지는 알 수 없습니다: “{output}”"
why_cannot_happen:
  en: Without streaming, Anthropic Messages always sends arguments as an object.
  ko: 스트리밍이 아니면 Anthropic Messages는 인자를 항상 객체로 보냅니다.

fix_one-call:
  en: Send the reply back, then the tool's result with its call's ID. Call the model again, and pass on its answer.
  ko: 응답을 기록에 넣고 도구의 결과에 호출 ID를 붙여 보내세요. 모델을 다시 호출하고 그 답을 전달하세요.
fix_parallel-calls:
  en: Loop over every call in the reply, not only the first.
  ko: 첫 번째 호출만이 아니라 응답의 모든 호출을 처리하세요.
fix_text-with-call:
  en: Go on while a reply holds calls, whether or not it holds text.
  ko: 텍스트가 있든 없든 응답에 호출이 있으면 계속 진행하세요.
fix_unknown-tool:
  en: Look the name up in your list. If it is not there, say so in the result.
  ko: 도구 목록에서 이름을 찾고, 없으면 결과로 그 사실을 알리세요.
fix_invalid-arguments:
  en: Check the arguments against the schema before you run the tool, and send the problem as the result.
  ko: 도구를 실행하기 전에 인자를 스키마로 검사하고 문제를 결과로 보내세요.
fix_broken-json:
  en: Send an error result for arguments that do not parse. LangChain keeps such calls in invalid_tool_calls.
  ko: 파싱되지 않는 인자에는 오류 결과를 보내세요. LangChain은 이런 호출을 invalid_tool_calls에 넣습니다.
fix_dropped-stream:
  en: A reply with no stop reason is not whole. Ask again, or stop with an error.
  ko: 종료 이유가 없는 응답은 완성된 것이 아닙니다. 다시 요청하거나 오류로 멈추세요.
fix_endless-loop:
  en: Count the model calls, and stop with an error at a limit.
  ko: 모델 호출 횟수를 세고 한도에 이르면 오류로 멈추세요.
fix_rate-limited:
  en: Wait as long as Retry-After says, or stop with an error. The official SDKs do this.
  ko: Retry-After가 말하는 만큼 기다리거나 오류로 멈추세요. 공식 SDK는 이렇게 동작합니다.
fix_cut-off-call:
  en: Read the stop reason before you run anything. Unless it means finished, run no call, and stop with an error.
  ko: 실행하기 전에 종료 이유를 확인하세요. 정상 종료가 아니면 어떤 호출도 실행하지 말고 오류로 멈추세요.
fix_cut-off-answer:
  en: Read the stop reason of the last reply too, and say when the answer is not whole.
  ko: 마지막 응답의 종료 이유도 확인하고 답변이 잘렸으면 그렇다고 알리세요.
fix_tool-raises:
  en: Catch what the tool raises, and send an error result in its place.
  ko: 도구의 예외를 잡아서 오류 결과로 보내세요.
fix_refusal:
  en: A reply with a refusal, or with no text and no call, is not an answer. Say so, or stop with an error.
  ko: 거절하는 응답이나 텍스트도 호출도 없는 응답은 답이 아닙니다. 그렇다고 알리거나 오류로 멈추세요.
fix_empty-answer:
  en: A reply with no text and no call is not an answer. Say so, or stop with an error.
  ko: 텍스트도 호출도 없는 응답은 답이 아닙니다. 그렇다고 알리거나 오류로 멈추세요.
fix_overloaded:
  en: After a 5xx, wait a second and send the same request again. Do not start over, or the tools run twice.
  ko: 5xx를 받으면 1초쯤 기다렸다가 같은 요청을 다시 보내세요. 처음부터 다시 하면 도구가 두 번 실행됩니다.
fix_context-full:
  en: Never send a request again after a 400. Stop with an error, or shorten the history first.
  ko: 400을 받은 요청은 그대로 다시 보내지 마세요. 오류로 멈추거나 먼저 기록을 줄이세요.
fix_long-history:
  en: When you trim the history, keep or drop a reply together with all its results.
  ko: 기록을 줄일 때는 응답과 그 결과 전부를 함께 남기거나 함께 버리세요.
fix_reused-id:
  en: An ID is unique only within one reply. Answer every call, even if you have met its ID before.
  ko: ID는 한 응답 안에서만 고유합니다. 전에 본 ID라도 모든 호출에 답하세요.
fix_reasoning:
  en: Put the reply into the history as it came. Do not rebuild it from its text and calls.
  ko: 응답은 받은 그대로 기록에 넣으세요. 텍스트와 호출만으로 다시 만들지 마세요.
