title: {en: Watch your agent, ko: 내 에이전트 관찰}
lead:
  en: Your own program, in any language, with no change to its code.
  ko: 어떤 언어로 만든 프로그램이든 코드를 고치지 않고 살펴볼 수 있습니다.
how:
  en: Run either in a terminal. `watch` opens this page and shows each conversation live. `drill` tries your agent against a scripted model's faults, and its results appear here.
  ko: 터미널에서 실행하세요. `watch`는 이 페이지를 열고 대화를 실시간으로 보여 줍니다. `drill`은 대본 모델의 결함으로 에이전트를 시험하고 결과를 여기에 보여 줍니다.
how_elsewhere:
  en: Install Toolcall Lab on your own computer and run either there. It opens a page like this one, which only you can see.
  ko: 내 컴퓨터에 Toolcall Lab을 설치하고 거기서 실행하세요. 나만 볼 수 있는 페이지가 따로 열립니다.
listening:
  en: Listening. Set the variables that the terminal shows, then run your agent.
  ko: 대기 중입니다. 터미널에 나온 환경 변수를 설정한 뒤 에이전트를 실행하세요.
running: {en: Your command is running., ko: 명령을 실행하고 있습니다.}
exited: {en: "Your command exited with status {status}.", ko: "명령이 종료 코드 {status}(으)로 끝났습니다."}
notices: {en: "warnings {count}", ko: "경고 {count}"}
older: {en: "List older conversations ({count})", ko: "이전 대화 더 보기({count}개)"}
follow: {en: Follow the active one, ko: 진행 중인 대화 따라가기}
opened: {en: "The panel shows the file {file}.", ko: "패널에 보이는 것은 파일 {file}입니다."}
drilled_at: {en: "Drilled at {time}, with", ko: "{time}에 시험한 호출:"}

returned: {en: from the next request, ko: 다음 요청에서 확인}
marked_error: {en: is_error, ko: is_error}
between: {en: "after call {number}", ko: "호출 {number} 이후"}
no_graph: {en: The traffic does not show another program's graph., ko: 통신만으로는 다른 프로그램의 그래프를 볼 수 없습니다.}
unanswered_id: {en: The next request has no result for this ID., ko: 다음 요청에 이 ID의 결과가 없습니다.}
missing_reply: {en: The next request leaves out this reply., ko: 다음 요청에 이 응답이 빠졌습니다.}
forgotten_turn: {en: The next request has neither this reply nor a result., ko: 다음 요청에 이 응답도 결과도 없습니다.}
rewritten_history: {en: The next request changes or drops this., ko: 다음 요청에서 이 내용이 바뀌거나 빠졌습니다.}
completed_call: {en: "This call was cut off, yet came back completed.", ko: 잘린 호출인데 완성된 채로 돌아왔습니다.}
ran: {en: ran, ko: 실행됨}
ran_again: {en: The function ran more than once for this call., ko: 호출 하나에 함수가 두 번 이상 실행됐습니다.}
other_arguments: {en: The function got other arguments than the model wrote., ko: 함수가 모델이 쓴 것과 다른 인자를 받았습니다.}
ran_after_cut: {en: "The reply was cut off, yet the function ran.", ko: 응답이 잘렸는데도 함수가 실행됐습니다.}
waiting:
  en: The model has asked. Your agent has not sent its next request yet.
  ko: 모델은 요청을 마쳤습니다. 에이전트가 아직 다음 요청을 보내지 않았습니다.

why_no_key:
  en: The server wants a key, and got none. Set it where your agent reads it, such as OPENAI_API_KEY. If you named a server to watch, set TOOLCALL_LAB_API_KEY.
  ko: 서버가 키를 요구하는데 받지 못했습니다. OPENAI_API_KEY처럼 에이전트가 읽는 곳에 키를 설정하세요. watch에 서버를 지정했다면 TOOLCALL_LAB_API_KEY를 설정하세요.
why_unknown_model:
  en: The server has no model of that name. Change the name in your agent, or give watch another with --model.
  ko: 서버에 그런 이름의 모델이 없습니다. 에이전트에서 이름을 바꾸거나 watch에 --model로 다른 모델을 지정하세요.
why_stream_error: {en: "The server began to reply, then reported an error.", ko: 서버가 응답을 시작한 뒤 오류를 알렸습니다.}
why_dropped: {en: The connection ended in the middle of a reply., ko: 응답 도중에 연결이 끊겼습니다.}
why_too_large:
  en: The reply was larger than the lab reads. Your agent got all of it.
  ko: 응답이 너무 커서 여기서는 읽지 못했습니다. 에이전트에는 모두 전달했습니다.
why_trace_size:
  en: This trace is as large as a file can be. Your agent goes on in a new one.
  ko: 트레이스가 파일 한도에 이르렀습니다. 에이전트의 이후 대화는 새 트레이스에 기록됩니다.
why_cancelled:
  en: The agent hung up, or watch was stopped, before the loop had ended.
  ko: 루프가 끝나기 전에 에이전트가 연결을 끊었거나 watch가 멈췄습니다.

page: {en: "The Watch page is at {url} (Ctrl-C closes it).", ko: "관찰 페이지 주소: {url} (Ctrl-C로 닫습니다)"}
stays_open:
  en: The command exited with status {status}. The page stays open until Ctrl-C.
  ko: 명령이 종료 코드 {status}(으)로 끝났습니다. Ctrl-C를 누를 때까지 페이지는 열려 있습니다.
set_these:
  en: Set these where your agent runs. They hold a secret, and last until Ctrl-C.
  ko: 에이전트를 실행하는 곳에 아래 변수를 설정하세요. 비밀 값이 들어 있으며 Ctrl-C를 누를 때까지 유효합니다.
nothing_seen:
  en: No request for a reply came. The agent must take its base URL from its SDK's variable, such as OPENAI_BASE_URL, and not set its own.
  ko: 모델 요청이 하나도 오지 않았습니다. 에이전트가 주소를 직접 지정하지 말고 OPENAI_BASE_URL 같은 SDK의 환경 변수에서 읽어야 합니다.
too_large:
  en: The agent sent a request of over 64 MB, which was refused with 413 and not passed on.
  ko: 에이전트가 64 MB가 넘는 요청을 보내서 전달하지 않고 413으로 거부했습니다.
no_websocket:
  en: A drill's model takes no websocket. Have the agent use HTTP, as with use_responses_websocket=False in the OpenAI Agents SDK.
  ko: 드릴의 모델은 웹소켓을 받지 않습니다. 에이전트가 HTTP를 쓰게 하세요. OpenAI Agents SDK에서는 use_responses_websocket=False입니다.
websocket_refused:
  en: "The agent's websocket to its server did not open: {reason}"
  ko: "에이전트와 서버 사이의 웹소켓이 열리지 않았습니다: {reason}"
needs_dashes:
  en: "Put -- before the command, and the lab's options before that. For example: --json -- python my_agent.py"
  ko: "명령 앞에 --를 쓰고 옵션은 그 앞에 두세요. 예: --json -- python my_agent.py"
cannot_start: {en: "{program} could not start: {problem}.", ko: "{program} 명령을 시작하지 못했습니다: {problem}."}
unsure_of_url:
  en: "{path} sets {name}, but {key} comes from the environment, so it is not clear where that key should go. Set {name} in the environment too."
  ko: "{name} 값은 {path}에 있고 {key} 값은 환경 변수에 있어서 키를 어디로 보내야 할지 알 수 없습니다. {name} 값도 환경 변수로 설정하세요."
gone:
  en: The conversation that this address names is not kept. The active one is shown.
  ko: 이 주소가 가리키는 대화는 남아 있지 않습니다. 진행 중인 대화를 보여 줍니다.
