custom_title:
  en: Custom URL
  ko: URL 직접 입력
hint_openai:
  en: Create an API key. API use is billed apart from a ChatGPT subscription.
  ko: API 키를 발급받으세요. API 요금은 ChatGPT 구독과 별도로 청구됩니다.
hint_anthropic:
  en: Create an API key. API use is billed apart from a Claude subscription.
  ko: API 키를 발급받으세요. API 요금은 Claude 구독과 별도로 청구됩니다.
hint_ollama:
  en: Start Ollama and fetch a model that supports tools, for example `ollama pull qwen3:1.7b`.
  ko: Ollama를 켜고 `ollama pull qwen3:1.7b` 같은 명령으로 도구를 지원하는 모델을 받으세요.
hint_lmstudio:
  en: Load a model, then turn on Start server in the Developer tab, or run `lms server start`.
  ko: 모델을 불러온 뒤 Developer 탭에서 Start server를 켜거나 `lms server start`를 실행하세요.
hint_llamacpp:
  en: Run `llama-server --jinja -m MODEL.gguf` with a model whose chat template supports tools.
  ko: 채팅 템플릿이 도구를 지원하는 모델로 `llama-server --jinja -m MODEL.gguf`를 실행하세요.
hint_vllm:
  en: Run `vllm serve MODEL --enable-auto-tool-choice --tool-call-parser PARSER` with your model's parser.
  ko: 모델에 맞는 파서를 골라 `vllm serve MODEL --enable-auto-tool-choice --tool-call-parser PARSER`를 실행하세요.
hint_gemini:
  en: Create a Gemini API key in Google AI Studio.
  ko: Google AI Studio에서 Gemini API 키를 발급받으세요.
hint_openrouter:
  en: Create a key and choose a model that supports tools. Names have the form `maker/model`.
  ko: 키를 발급받고 도구를 지원하는 모델을 고르세요. 모델 이름은 `제작사/모델` 형식입니다.
hint_custom:
  en: Give the URL of any server that speaks one of the three formats. It usually ends in `/v1`.
  ko: 세 형식 중 하나를 지원하는 서버의 URL을 입력하세요. 보통 `/v1`로 끝납니다.

env_unreadable:
  en: "{path} could not be read. Check its permissions, and save it as UTF-8."
  ko: "{path} 파일을 읽지 못했습니다. 읽기 권한을 확인하고 UTF-8로 저장하세요."
env_too_large:
  en: "{path} is over 1 MB. It should hold only NAME=value lines."
  ko: "{path} 파일이 1 MB를 넘습니다. 이 파일에는 NAME=value 형식의 줄만 적으세요."
unknown_preset:
  en: "There is no preset of that name. Choose one of: {names}."
  ko: "그런 이름의 프리셋은 없습니다. 다음 중에서 고르세요: {names}."
unknown_format:
  en: "TOOLCALL_LAB_FORMAT must be one of: {names}."
  ko: "TOOLCALL_LAB_FORMAT 값은 다음 중 하나여야 합니다: {names}."
bad_temperature:
  en: The temperature must be a number from 0 to 2, or left out.
  ko: 온도는 0 이상 2 이하의 숫자로 적거나 비워 두세요.
no_model:
  en: A server is named but no model. Name one with --model or TOOLCALL_LAB_MODEL.
  ko: 서버만 지정하고 모델은 지정하지 않았습니다. --model 또는 TOOLCALL_LAB_MODEL로 모델을 지정하세요.
bad_model:
  en: A model's name must be one line of at most {limit} characters.
  ko: 모델 이름은 {limit}자 이내의 한 줄이어야 합니다.
no_server:
  en: No server is named. Use --preset or --base-url, or set TOOLCALL_LAB_PRESET or TOOLCALL_LAB_BASE_URL.
  ko: 서버를 지정하지 않았습니다. --preset이나 --base-url을 쓰거나, TOOLCALL_LAB_PRESET 또는 TOOLCALL_LAB_BASE_URL을 설정하세요.
bad_url:
  en: "{name} must be an http:// or https:// address in ASCII with no spaces, such as http://localhost:11434/v1."
  ko: "{name} 값은 http:// 또는 https://로 시작하고 공백 없이 ASCII 문자로만 된 주소여야 합니다. 예: http://localhost:11434/v1"
url_extras:
  en: "{name} must not contain a user name, a password, a ? or a #. Give the key separately."
  ko: "{name} 값에는 사용자 이름, 비밀번호, ?, #을 넣을 수 없습니다. 키는 따로 입력하세요."
bad_public_url:
  en: "--public-url must look like https://host or https://host:8443/lab. Its path cannot be /static or /media."
  ko: "--public-url은 https://host 또는 https://host:8443/lab 형식이어야 합니다. /static과 /media는 경로로 쓸 수 없습니다."
bad_framing_site:
  en: "--frame-ancestors takes sites such as https://lms.example or https://*.school.example, with no path."
  ko: "--frame-ancestors에는 https://lms.example이나 https://*.school.example처럼 경로 없는 사이트 주소를 지정하세요."
frame_needs_https:
  en: "--frame-ancestors needs an https:// --public-url. Over plain HTTP, a browser keeps no progress in a frame."
  ko: "--frame-ancestors를 쓰려면 --public-url이 https:// 주소여야 합니다. HTTP에서는 브라우저가 프레임 안의 진도를 보관하지 않습니다."
bad_proxy:
  en: "--trust-proxy takes IP addresses or networks, such as 10.0.0.5 or 10.0.0.0/24."
  ko: "--trust-proxy에는 10.0.0.5나 10.0.0.0/24 같은 IP 주소 또는 네트워크를 지정하세요."
no_key:
  en: "{title} needs a key, and none was given for it. Get one at {url} and set {variable} in .env, or type it on the model page."
  ko: "{title}에 쓸 키가 없습니다. {url} 에서 키를 발급받아 .env의 {variable}에 적거나 모델 페이지에 입력하세요."
withheld_from_environment:
  en: "{variable} is set in the environment, but {beside} there does not name {url}, so the key is not sent. A key goes only to the server named beside it: set both in the environment, or both in .env."
  ko: "{variable} 키는 환경 변수에 있는데 환경 변수 {beside} 값이 {url} 서버가 아니어서 키를 보내지 않습니다. 키는 같은 곳에 적힌 서버로만 갑니다. 둘 다 환경 변수로 설정하거나 둘 다 .env에 적으세요."
withheld_from_file:
  en: "{variable} is set in .env, but {beside} there does not name {url}, so the key is not sent. A key goes only to the server named beside it: set both in .env, or both in the environment."
  ko: "{variable} 키는 .env에 있는데 그 파일의 {beside} 값이 {url} 서버가 아니어서 키를 보내지 않습니다. 키는 같은 곳에 적힌 서버로만 갑니다. 둘 다 .env에 적거나 둘 다 환경 변수로 설정하세요."
bad_key:
  en: "{name} is too long, or contains a space, a line break or a character that no key has. Copy the key again."
  ko: "{name} 값이 너무 길거나 공백, 줄바꿈, 키에 쓰이지 않는 문자가 들어 있습니다. 키를 다시 복사하세요."
bad_header:
  en: "OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS must be ASCII, and the last needs one \"Name: value\" per line."
  ko: "OPENAI_ORG_ID, OPENAI_PROJECT_ID, OPENAI_CUSTOM_HEADERS에는 ASCII 문자만 쓸 수 있습니다. 헤더는 한 줄에 하나씩 \"Name: value\" 형식으로 적으세요."

no_langsmith_key:
  en: Sending a run to LangSmith needs a key. Create one in LangSmith's settings and set LANGSMITH_API_KEY in .env.
  ko: 실행을 LangSmith로 보내려면 키가 필요합니다. LangSmith 설정에서 키를 발급받아 .env의 LANGSMITH_API_KEY에 적으세요.
langsmith_apart:
  en: LANGSMITH_API_KEY and LANGSMITH_ENDPOINT are set in different places. Put both in .env, or both in the environment.
  ko: LANGSMITH_API_KEY와 LANGSMITH_ENDPOINT가 서로 다른 곳에 설정되어 있습니다. 둘 다 .env에 적거나 둘 다 환경 변수로 설정하세요.
langsmith_refused:
  en: LangSmith refused the key, so the trace was not stored. Check LANGSMITH_API_KEY, and LANGSMITH_ENDPOINT for your account's region.
  ko: LangSmith가 키를 거부해 트레이스가 저장되지 않았습니다. LANGSMITH_API_KEY가 맞는지, LANGSMITH_ENDPOINT가 계정의 리전과 같은지 확인하세요.
langsmith_failed:
  en: LangSmith did not confirm the whole trace. Check the network, LANGSMITH_ENDPOINT and your plan's limit. The run itself is unaffected.
  ko: 트레이스가 LangSmith에 모두 전달되었는지 확인하지 못했습니다. 네트워크, LANGSMITH_ENDPOINT, 요금제 한도를 확인하세요. 실행 자체에는 영향이 없습니다.
langsmith_sent:
  en: >-
    These leave this computer: the system prompt, every message of the conversation, tool names, descriptions and schemas,
    arguments, results, errors with their tracebacks, the model's name and parameters, token counts, timings,
    and the versions of the operating system, Python and LangChain. Environment variables and the model's key and headers do not.
  ko: >-
    시스템 프롬프트, 대화의 모든 메시지, 도구의 이름·설명·스키마, 인자, 결과, 오류와 트레이스백, 모델 이름과 설정값, 토큰 수, 소요 시간,
    운영체제·Python·LangChain 버전이 이 컴퓨터 밖으로 나갑니다. 환경 변수, 모델의 키와 헤더는 나가지 않습니다.
langsmith_masking:
  en: >-
    Masking replaces e-mail addresses, phone numbers, card numbers and key-like strings in inputs, outputs and errors before they are sent.
    It goes by pattern, so names, street addresses and anything in an unusual form still leave. Tool descriptions and schemas are not masked.
    Key-like strings are hidden even with masking off.
  ko: >-
    마스킹은 입력, 출력, 오류에 든 이메일 주소, 전화번호, 카드 번호, 키처럼 보이는 문자열을 보내기 전에 가립니다.
    패턴으로 찾기 때문에 이름, 집 주소, 형식이 특이한 값은 그대로 나갑니다. 도구 설명과 스키마는 가리지 않습니다.
    키처럼 보이는 문자열은 마스킹을 꺼도 가립니다.
langsmith_readers:
  en: >-
    The trace is stored by whoever runs the LangSmith server, which is LangChain unless you host your own.
    Members of the key's workspace can read it, and so can anyone with the link if a member shares it.
  ko: >-
    트레이스는 LangSmith 서버 운영자가 보관하며, 직접 호스팅하지 않았다면 운영자는 LangChain입니다.
    키가 속한 워크스페이스의 구성원이 읽을 수 있고, 구성원이 공유하면 링크를 가진 누구나 읽을 수 있습니다.
langsmith_retention:
  en: >-
    How long a trace is kept depends on your plan, and a copy in a dataset stays. See [LangSmith's page](https://docs.langchain.com/langsmith/usage-and-billing).
  ko: >-
    보관 기간은 요금제에 따라 다르며 데이터셋에 복사한 트레이스는 계속 남습니다. [LangSmith 문서](https://docs.langchain.com/langsmith/usage-and-billing)를 확인하세요.
