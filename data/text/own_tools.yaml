unreadable:
  en: "{source} cannot be read: {detail}."
  ko: "{source} 파일을 읽을 수 없습니다: {detail}."
import_failed:
  en: "{source} failed to import. {detail}"
  ko: "{source}에서 불러오기에 실패했습니다. {detail}"
no_library:
  en: "{source} imports {name}, which is not installed for {python}. Install it there, or install Toolcall Lab in your project's environment."
  ko: "{source}에서 불러오는 {name} 모듈이 {python}에 없습니다. 그 환경에 설치하거나, 프로젝트 환경에 Toolcall Lab을 설치하세요."
slow_import:
  en: '{source} was still importing after {seconds} seconds. Put what it runs under if __name__ == "__main__".'
  ko: '{source} 파일을 {seconds}초 안에 불러오지 못했습니다. 실행 코드는 if __name__ == "__main__" 아래에 두세요.'
empty_file:
  en: "{source} holds no tool. Use @tool, or give a function a docstring and a type for each argument."
  ko: "{source} 파일에 도구가 없습니다. @tool을 붙이거나, 함수에 독스트링과 인자마다 타입을 적으세요."
skipped:
  en: "{source}: left out, for lack of a docstring or a type: {names}"
  ko: "{source}: 독스트링이나 타입이 없어 뺀 함수: {names}"
bad_schema:
  en: "{name} is left out: it has an argument that JSON cannot describe. If it is only a helper, start its name with an underscore. {detail}"
  ko: "{name}에 JSON으로 나타낼 수 없는 인자가 있어 뺐습니다. 보조 함수라면 이름을 밑줄로 시작하세요. {detail}"
bad_name:
  en: "Providers refuse the tool name {name}. Use up to 64 ASCII letters, digits, hyphens and underscores."
  ko: "{name} 같은 도구 이름은 제공자가 거부합니다. 영문자, 숫자, 하이픈, 밑줄로 64자까지 쓰세요."
clash:
  en: "Two tools are called {name}: one in {first} and one in {second}. Rename one, or leave one out."
  ko: "{name} 도구가 {first}, {second} 두 곳에 있습니다. 하나의 이름을 바꾸거나 하나를 빼세요."
too_many:
  en: "There are {count} tools, and the limit is {limit}."
  ko: "도구가 {count}개입니다. {limit}개까지 쓸 수 있습니다."
not_a_tool:
  en: "--allow names {name}, which is not one of your tools: {names}"
  ko: "--allow에 적은 {name} 도구가 없습니다. 있는 도구: {names}"
allow_alone:
  en: --allow is for your own tools. Name them with --tools-file or --mcp.
  ko: --allow는 내 도구에 씁니다. --tools-file이나 --mcp로 도구를 지정하세요.
bad_server:
  en: "--mcp takes a command, a URL or a .json file. {detail}"
  ko: "--mcp에는 명령, URL 또는 .json 파일을 적습니다. {detail}"
no_command:
  en: "The MCP server {source} cannot start: there is no such command. A URL starts with http:// or https://."
  ko: "MCP 서버를 시작할 수 없습니다. 그런 명령이 없습니다: {source}. URL은 http://나 https://로 시작합니다."
silent_server:
  en: "The MCP server {source} did not list its tools within {seconds} seconds. If it downloads itself first, run it once by hand."
  ko: "MCP 서버({source})가 {seconds}초 안에 도구 목록을 주지 않았습니다. 처음에 내려받는 서버라면 한 번 직접 실행해 두세요."
server_failed:
  en: "The MCP server {source} failed before it listed its tools: {detail}"
  ko: "MCP 서버({source})가 도구 목록을 주기 전에 실패했습니다: {detail}"
empty_server:
  en: "The MCP server {source} has no tools."
  ko: "MCP 서버({source})에 도구가 없습니다."
unauthorised:
  en: 'The MCP server {source} answered {status}. Give its token under "headers" in an mcpServers file, or check the one there. The lab cannot sign in with OAuth.'
  ko: 'MCP 서버({source})의 응답은 {status}입니다. mcpServers 파일의 "headers"에 토큰을 적거나, 적어 둔 토큰을 확인하세요. OAuth 로그인은 지원하지 않습니다.'
odd_tool:
  en: "{source}: {name} is left out, since its definition cannot be read. {detail}"
  ko: "{source}: {name} 도구는 정의를 읽을 수 없어 뺐습니다. {detail}"
listed_twice:
  en: "{source}: two tools are called {name}, and the second is left out."
  ko: "{source}: {name} 도구가 둘이어서 두 번째 것을 뺐습니다."
renamed:
  en: "{source}: {name} is offered as {offered}."
  ko: "{source}: {name} 도구는 {offered} 이름으로 제공합니다."
no_servers:
  en: '{source} has no enabled server under "mcpServers" or "servers".'
  ko: '{source} 파일의 "mcpServers"나 "servers"에 켜져 있는 서버가 없습니다.'
too_many_servers:
  en: "{source} lists more than {limit} servers."
  ko: "{source} 파일에 서버가 {limit}개보다 많습니다."
bad_entry:
  en: "The MCP server {source} is left out. {detail}."
  ko: "MCP 서버({source})를 뺐습니다. {detail}."
no_variable:
  en: "The MCP server {source} is left out, since {name} has no value. Set an environment variable, and write it as ${{env:NAME}}."
  ko: "{name} 값이 없어 MCP 서버({source})를 뺐습니다. 환경 변수를 설정하고 ${{env:NAME}} 형식으로 적으세요."
schemas_used_tokens:
  en: "The schemas of {count} tools are the cause: they are {share}% of the request, and go out again with each model call. Offer fewer tools, or raise the token limit in the Playground."
  ko: "도구 {count}개의 스키마가 원인입니다. 요청의 {share}%를 차지하고, 모델을 호출할 때마다 다시 보냅니다. 도구를 줄이거나 플레이그라운드에서 토큰 한도를 올리세요."
only_solo:
  en: Your own tools are only for an app that nobody else can reach. Leave out --class and --address.
  ko: 내 도구는 다른 사람이 접속할 수 없는 앱에서만 쓸 수 있습니다. --class와 --address를 빼세요.
needs_questions:
  en: To evaluate your own tools, name a CSV of questions about them, and a model.
  ko: 내 도구를 평가하려면 그 도구에 관한 질문 CSV와 모델을 지정하세요.
rejected_in_evaluation:
  en: "Nobody approves calls in an evaluation, so these tools will not run unless you allow them: {names}"
  ko: "평가 중에는 승인할 사람이 없어, 허용하지 않은 다음 도구는 실행되지 않습니다: {names}"
allowed:
  en: Run without asking
  ko: 묻지 않고 실행
allowed_help:
  en: Allow only tools that change nothing. On Compare and in an evaluation, each side makes its own call.
  ko: 아무것도 바꾸지 않는 도구만 허용하세요. 비교와 평가에서는 양쪽이 각각 호출합니다.
inspect:
  en: Look at one tool
  ko: 도구 하나 살펴보기
in_use:
  en: These are your own tools, and they really run. An edit to their file counts from the next question.
  ko: 내 도구이며 실제로 실행됩니다. 파일을 고치면 다음 질문부터 반영됩니다.
on_compare:
  en: A typed question gets your own tools. Each loop asks for its own approval, and makes its own call.
  ko: 직접 입력한 질문에는 내 도구를 씁니다. 루프마다 따로 승인을 받고 따로 호출합니다.
look_again:
  en: Look again
  ko: 다시 읽기
on_evaluate:
  en: These questions get your own tools. Only those that you have allowed in the Playground will run.
  ko: 이 질문에는 내 도구를 씁니다. 플레이그라운드에서 허용한 도구만 실행됩니다.
