# Each entry names the lesson that teaches it. The page sorts them in the reader's language.

- term: {en: Tool, ko: 도구}
  lesson: why-tools
  means:
    en: A function of yours that the model is told about. The model can ask for it, and only your code can run it.
    ko: 모델에게 알려 주는 내 함수입니다. 모델은 요청만 할 수 있고 실행은 내 코드가 합니다.
- term: {en: Tool call, ko: 도구 호출}
  lesson: why-tools
  means:
    en: "The part of a reply that asks for a tool: a name, arguments and an ID. It is data, and runs nothing."
    ko: 응답에서 도구를 요청하는 부분으로 이름, 인자, ID가 들어 있습니다. 데이터일 뿐이어서 저절로 실행되지 않습니다.
- term: {en: Agent, ko: 에이전트}
  lesson: why-tools
  means:
    en: A loop in which the model picks the next step. In a chain, your code has fixed the steps.
    ko: 모델이 다음 단계를 고르는 루프입니다. 단계를 코드로 미리 정해 둔 것은 체인이라고 합니다.
- term: {en: Schema, ko: 스키마}
  lesson: define-a-tool
  means:
    en: The JSON that describes a tool's arguments, with their types and bounds. The function's body is not in it.
    ko: 도구의 인자와 그 타입, 범위를 적은 JSON입니다. 함수 본문은 들어 있지 않습니다.
- term: {en: "`bind_tools`", ko: "`bind_tools`"}
  lesson: bind-tools
  means:
    en: Returns a model that sends the tools' definitions with each request. It runs no tool.
    ko: 요청마다 도구 정의를 함께 보내는 모델을 돌려줍니다. 도구를 실행하지는 않습니다.
- term: {en: "`tool_choice`", ko: "`tool_choice`"}
  lesson: bind-tools
  means:
    en: A request field that allows, requires or forbids a tool call. Not every server obeys it.
    ko: 도구 호출을 허용하거나 강제하거나 금지하는 요청 필드입니다. 따르지 않는 서버도 있습니다.
- term: {en: "`finish_reason`", ko: "`finish_reason`"}
  lesson: bind-tools
  means:
    en: Why the model stopped writing one reply, as its server reports it, such as `stop`, `tool_calls` or `length`.
    ko: 모델이 응답 하나를 끝낸 이유로, 서버가 알려 줍니다. `stop`, `tool_calls`, `length` 등이 있습니다.
- term: {en: Call ID, ko: 호출 ID}
  lesson: manual-execution
  means:
    en: What pairs one call with its result. A retry gets a new one.
    ko: 호출 하나와 그 결과를 짝지어 주는 값입니다. 재시도에는 새 ID가 붙습니다.
- term: {en: "`ToolMessage`", ko: "`ToolMessage`"}
  lesson: manual-execution
  means:
    en: The message that carries a result back to the model, under its call's ID. Every call needs one.
    ko: 결과를 호출 ID와 함께 모델에 돌려보내는 메시지입니다. 호출마다 하나씩 필요합니다.
- term: {en: Node, ko: 노드}
  lesson: build-the-graph
  means:
    en: "One step of a graph: a function that reads the state and returns an update to it."
    ko: 그래프의 한 단계입니다. 상태를 읽고 바꿀 내용을 돌려주는 함수입니다.
- term: {en: Edge, ko: 엣지}
  lesson: build-the-graph
  means:
    en: Says which node runs next. A conditional edge asks a function of yours.
    ko: 다음에 실행할 노드를 정합니다. 조건부 엣지에서는 내가 쓴 함수가 고릅니다.
- term: {en: State, ko: 상태}
  lesson: build-the-graph
  means:
    en: The data that a graph's nodes share. In this course it is the list of messages.
    ko: 그래프의 노드들이 함께 쓰는 데이터입니다. 이 과정에서는 메시지 목록입니다.
- term: {en: Reducer, ko: 리듀서}
  lesson: build-the-graph
  means:
    en: The function that joins a node's update to the state. With none, the update replaces the old value.
    ko: 노드가 돌려준 내용을 상태에 합치는 함수입니다. 리듀서가 없으면 새 값이 이전 값을 덮어씁니다.
- term: {en: ReAct, ko: ReAct}
  lesson: build-the-graph
  means:
    en: "Reason and act: the model picks an action, sees the result, and picks again."
    ko: 모델이 행동을 고르고, 결과를 보고, 다시 고르는 방식입니다. 추론(reason)과 행동(act)에서 온 이름입니다.
- term: {en: Middleware, ko: 미들웨어}
  lesson: prebuilt-agent
  means:
    en: Code that `create_agent` runs around each model call or tool call.
    ko: "`create_agent`가 모델 호출이나 도구 호출의 앞뒤에서 실행해 주는 코드입니다."
- term: {en: Guard, ko: 안전장치}
  lesson: tool-errors
  means:
    en: Code between a call and its function, which turns whatever goes wrong into a result. A bare loop has none.
    ko: 호출과 함수 사이에 두는 코드입니다. 무엇이 잘못되든 결과로 바꿔서 모델에 알립니다.
- term: {en: Outcome, ko: 처리 결과}
  lesson: tool-errors
  means:
    en: How one call ended, such as `ok`, `not_found`, `denied` or `failed`. The model sees only the result's text.
    ko: 호출 하나가 어떻게 끝났는지를 나타냅니다. `ok`, `not_found`, `denied`, `failed` 등이 있으며 모델에는 결과의 텍스트만 전달됩니다.
- term: {en: System prompt, ko: 시스템 프롬프트}
  lesson: several-tools
  means:
    en: The instructions at the top of every request. They steer the model, and enforce nothing.
    ko: 모든 요청의 맨 앞에 붙는 지시문입니다. 모델을 유도할 뿐 강제하지는 못합니다.
- term: {en: Index, ko: 인덱스}
  lesson: several-tools
  means:
    en: Passages turned into numbers by an embedder, so that a search can compare them with a query.
    ko: 검색어와 비교할 수 있도록 임베딩 모델로 문단을 숫자로 바꿔 둔 것입니다.
- term: {en: Budget, ko: 예산}
  lesson: limits
  means:
    en: The model calls, tokens and time that one question may use.
    ko: 질문 하나에 쓸 수 있는 모델 호출 횟수, 토큰, 시간입니다.
- term: {en: Token, ko: 토큰}
  lesson: limits
  means:
    en: A piece of a word. Models read and write tokens, and providers charge for each one.
    ko: 모델이 글을 읽고 쓰는 조각 단위입니다. 요금도 토큰 수로 매깁니다.
- term: {en: Ending, ko: 종료 사유}
  lesson: limits
  means:
    en: Why a whole run ended, such as `answered`, `limit` or `model_error`. Only `answered` comes with an answer.
    ko: 실행 전체가 끝난 이유입니다. `answered`, `limit`, `model_error` 등이 있고 답변이 있는 것은 `answered`뿐입니다.
- term: {en: Interrupt, ko: 인터럽트}
  lesson: approval
  means:
    en: A pause in a graph, such as for a person's approval. On resuming, the node starts again from its first line.
    ko: 사람의 승인 등을 기다리느라 그래프를 잠시 멈추는 것입니다. 재개하면 그 노드는 첫 줄부터 다시 실행됩니다.
- term: {en: Business key, ko: 비즈니스 키}
  lesson: approval
  means:
    en: A value that names a job and stays the same on a retry, so that a write happens once. Also called an idempotency key.
    ko: 재시도해도 바뀌지 않는 작업의 이름으로, 쓰기가 한 번만 일어나게 합니다. 멱등 키라고도 합니다.
- term: {en: Prompt injection, ko: 프롬프트 인젝션}
  lesson: approval
  means:
    en: Text in a result, such as an e-mail or a web page, that poses as an instruction to the model.
    ko: 이메일이나 웹 문서 같은 결과 속의 글이 모델에게 내리는 지시인 척하는 것입니다.
- term: {en: History, ko: 대화 기록}
  lesson: memory
  means:
    en: The messages so far, calls and results included. The model knows only the part that you send again.
    ko: 호출과 결과를 포함해 지금까지 오간 메시지입니다. 모델은 그중 다시 보내 준 부분만 압니다.
- term: {en: Checkpointer, ko: 체크포인터}
  lesson: memory
  means:
    en: Saves a graph's state under a `thread_id`, and loads it at the next `invoke`.
    ko: 그래프의 상태를 `thread_id`별로 저장했다가 다음 `invoke` 때 불러옵니다.
- term: {en: Trace, ko: 트레이스}
  lesson: debugging
  means:
    en: "The full record of a run: each request, reply, call and result."
    ko: 요청, 응답, 호출, 결과를 모두 담은 실행의 전체 기록입니다.
- term: {en: Format, ko: 형식}
  lesson: three-formats
  means:
    en: How requests and replies are laid out on the wire. The client speaks it, so your loop need not.
    ko: 요청과 응답을 주고받는 모양입니다. 클라이언트가 맡으므로 내 루프는 몰라도 됩니다.
- term: {en: Structured output, ko: 구조화된 출력}
  lesson: three-formats
  means:
    en: A schema for the model's answer. Unlike a tool's schema, it leads to no call.
    ko: 모델의 답변에 거는 스키마입니다. 도구 스키마와 달리 호출로 이어지지 않습니다.
- term: {en: Chunk, ko: 청크}
  lesson: streaming
  means:
    en: One piece of a streamed reply. It may hold a few words, or a fragment of the call that its `index` names.
    ko: 스트리밍되는 응답의 한 조각입니다. 단어 몇 개나, `index`가 가리키는 호출의 일부가 들어 있습니다.
- term: {en: "`stream_mode`", ko: "`stream_mode`"}
  lesson: streaming
  means:
    en: What a graph yields as it runs. `messages` gives tokens, and `updates` gives what each node returned.
    ko: 그래프가 실행되는 동안 무엇을 내보낼지 정합니다. `messages`는 토큰을, `updates`는 노드가 돌려준 값을 줍니다.
- term: {en: Handoff, ko: 핸드오프}
  lesson: many-tools
  means:
    en: A call after which your code goes on with another agent's prompt and tools.
    ko: 모델의 호출을 받은 내 코드가 다른 에이전트의 프롬프트와 도구로 대화를 이어 가는 것입니다.
- term: {en: Prompt cache, ko: 프롬프트 캐시}
  lesson: many-tools
  means:
    en: A provider's reuse of a request's start, at a lower price. It ends at the first difference from an earlier request.
    ko: 제공사가 요청의 앞부분을 재사용하고 싸게 계산하는 것입니다. 이전 요청과 처음 달라지는 곳까지만 적용됩니다.
- term: {en: "`parallel_tool_calls`", ko: "`parallel_tool_calls`"}
  lesson: many-tools
  means:
    en: A request field. Set to false, it asks for at most one call in a reply.
    ko: 요청 필드입니다. false로 보내면 응답 하나에 호출을 하나까지만 담아 달라는 뜻이 됩니다.
- term: {en: MCP, ko: MCP}
  lesson: mcp
  means:
    en: A protocol with which your code lists and calls the tools of a server. The model takes no part in it.
    ko: 내 코드가 서버의 도구를 조회하고 호출할 때 쓰는 프로토콜입니다. 모델은 관여하지 않습니다.
- term: {en: "`ToolRuntime`", ko: "`ToolRuntime`"}
  lesson: trust
  means:
    en: A tool's parameter that your code fills in, such as with the signed-in user. The model never sees it.
    ko: 로그인한 사용자처럼 내 코드가 채워 주는 도구의 매개변수입니다. 모델에게는 보이지 않습니다.
- term: {en: Drill, ko: 드릴}
  lesson: your-own-agent
  means:
    en: Running your agent against a scripted model that makes each mistake on purpose.
    ko: 일부러 실수하는 대본 모델로 내 에이전트를 시험하는 것입니다.
