lead:
  en: Change one thing, ask again, and see what the model does differently.
  ko: 설정을 하나씩 바꿔 다시 물어보고, 모델이 어떻게 달라지는지 살펴보세요.
ask: {en: "Ask anything, such as: Where is order ORD-1002?", ko: "무엇이든 물어보세요. 예: ORD-1002 주문은 어디에 있나요?"}
goes_to: {en: "Questions go to {model}.", ko: "질문은 {model} 모델로 전달됩니다."}
asked: {en: "{count} of {limit} questions used.", ko: "질문 {limit}개 중 {count}개 사용."}
new: {en: New conversation, ko: 새 대화}
full:
  en: "A conversation holds {limit} questions, and this one is full. Start a new one."
  ko: "대화 하나에는 질문을 {limit}개까지 담을 수 있습니다. 새 대화를 시작하세요."
still_running:
  en: Not sent, because the last question was still running. Wait for it or stop it, then send again.
  ko: 이전 질문이 아직 실행 중이라 보내지 않았습니다. 끝나기를 기다리거나 중지한 뒤 다시 보내세요.

tab_tools: {en: Tools, ko: 도구}
offered: {en: Offered to the model, ko: 모델에게 제공할 도구}
also_own: {en: "Your own {name} is offered too.", ko: "직접 만든 {name} 도구도 함께 제공됩니다."}
weather: {en: The service behind `get_weather`, ko: "`get_weather`가 쓰는 날씨 서비스"}
weather_sample: {en: Sample data, ko: 예시 데이터}
weather_slow: {en: Slow (3 s), ko: 느림(3초)}
weather_down: {en: Down, ko: 장애}
weather_live: {en: Real (internet), ko: 실제 날씨(인터넷)}
weather_leaves:
  en: "This reaches the internet: the town's coordinates go to Open-Meteo."
  ko: 인터넷에 접속합니다. 지역의 좌표가 Open-Meteo로 전송됩니다.
web_search:
  en: "Offer `search_web`. It reaches the internet: the model's queries go to public search engines."
  ko: "`search_web` 제공. 인터넷에 접속하며, 모델이 쓴 검색어가 공개 검색 엔진으로 전송됩니다."
embeddings: {en: Search the travel guide by meaning, ko: 여행 안내서를 의미로 검색하기}
embeddings_about:
  en: "`search_travel_info` compares words. Name a server that has `/v1/embeddings` to compare meaning instead. The guide and every query are sent to it."
  ko: "`search_travel_info`는 단어를 비교합니다. `/v1/embeddings`를 지원하는 서버를 지정하면 의미를 비교합니다. 안내서 전체와 모든 검색어가 그 서버로 전송됩니다."
embeddings_on: {en: Index the guide with it, ko: 이 서버로 색인 만들기}
indexing: {en: Indexing the guide…, ko: 색인을 만드는 중…}
embeddings_in_use:
  en: "search_travel_info uses {model} at {url}."
  ko: "search_travel_info가 {url} 서버의 {model} 모델을 사용합니다."
embeddings_off: {en: Compare words again, ko: 단어 비교로 되돌리기}
embeddings_failed:
  en: "No embeddings came back ({why}). Check that the server is running, and check the URL, the key and the embedding model's name."
  ko: "임베딩을 받지 못했습니다({why}). 서버가 켜져 있는지, URL과 키와 임베딩 모델 이름이 맞는지 확인하세요."

tab_wording: {en: Prompt and descriptions, ko: 프롬프트와 설명}
system_prompt: {en: System prompt, ko: 시스템 프롬프트}
description: {en: "Description of `{name}`", ko: "`{name}` 설명"}
restore: {en: Restore the original wording, ko: 원래 문구로 되돌리기}

tab_loop: {en: Loop and limits, ko: 루프와 한도}
memory: {en: "Memory: send the history with each question", ko: "메모리: 질문마다 대화 기록을 함께 보내기"}
stepping: {en: "Step mode: pause before each node", ko: "한 단계씩: 노드마다 실행 전에 멈추기"}
limits: {en: What one question may use, ko: 질문 하나가 쓸 수 있는 한도}
limit_model_calls: {en: Model calls, ko: 모델 호출}
limit_tokens: {en: Tokens, ko: 토큰}
limit_seconds: {en: Seconds in all, ko: 전체 시간·초}
limit_tool_seconds: {en: Seconds per tool, ko: 도구당 시간·초}
limit_result_characters: {en: Result length, ko: 결과 글자 수}

tab_own: {en: Your own tool, ko: 내 도구}
own_about:
  en: Write one `@tool` function. It runs in a sandbox, with no files and no network.
  ko: "`@tool` 함수를 하나 작성하세요. 파일과 네트워크를 쓸 수 없는 샌드박스에서 실행됩니다."
editor: {en: Your tool's code, ko: 내 도구의 코드}
build: {en: Build the tool, ko: 도구 만들기}
edited_since:
  en: You have changed the code. Build again to use the change.
  ko: 코드가 바뀌었습니다. 바뀐 내용을 쓰려면 도구를 다시 만드세요.
name_taken:
  en: "A sample tool is already called {name}, and a call finds its tool by name. Rename yours to offer it."
  ko: "{name} 이름은 예제 도구가 이미 쓰고 있습니다. 호출은 이름으로 도구를 찾으므로, 모델에게 제공하려면 이름을 바꾸세요."
offer: {en: "Offer {name} to the model", ko: "{name} 도구를 모델에게 제공"}
schema: {en: This schema is all that the model sees of it., ko: 모델이 보는 것은 이 스키마뿐입니다.}

chat_memory: {en: "Memory is on: each question is sent with the history.", ko: 메모리가 켜져 있습니다. 질문마다 대화 기록을 함께 보냅니다.}
chat_no_memory: {en: "Memory is off: each question is sent alone.", ko: 메모리가 꺼져 있습니다. 질문을 대화 기록 없이 보냅니다.}
chat_keys:
  en: /new starts a new conversation, Ctrl-C stops a run, and /exit leaves.
  ko: 새 대화는 /new, 실행 중지는 Ctrl-C, 종료는 /exit입니다.
chat_new: {en: "New conversation: the history and the bookings are gone.", ko: 새 대화입니다. 대화 기록과 예약을 지웠습니다.}
no_such_tool: {en: "There is no tool {name}. Choose from: {names}.", ko: "{name} 도구는 없습니다. 다음 중에서 고르세요: {names}."}
offer_last:
  en: Keep offering the last {name} that built
  ko: 마지막으로 만들어진 {name} 도구를 계속 제공
