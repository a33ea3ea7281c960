in_use: {en: In use now, ko: 지금 사용 중}
none: {en: No model, ko: 모델 없음}
none_means:
  en: Every lesson works on scripted replies. A real model also answers questions of your own.
  ko: 모든 레슨은 대본만으로 진행할 수 있습니다. 실제 모델을 연결하면 직접 입력한 질문에도 답합니다.
from_page: {en: "At {url}, chosen on this page.", ko: "이 페이지에서 고른 서버입니다: {url}"}
from_settings: {en: "At {url}, set when the app started.", ko: "앱을 시작할 때 지정한 서버입니다: {url}"}
from_local: {en: "On this computer, with no key.", ko: 키 없이 이 컴퓨터에서 실행합니다.}
from_host:
  en: "Provided by whoever runs this app. It always speaks {format}: the choice below is for scripted replies."
  ko: "이 앱의 운영자가 제공하는 모델입니다. 항상 {format} 형식을 쓰며, 아래 선택은 대본 응답에만 적용됩니다."
settings_ignored:
  en: "The model settings could not be used. {why} Then restart the app, or choose a model below."
  ko: "모델 설정을 적용하지 못했습니다. {why} 고친 뒤 앱을 다시 시작하거나 아래에서 모델을 고르세요."
test: {en: Test it, ko: 연결 테스트}
use_none: {en: Use no model, ko: 모델 없이 사용}
forget_key: {en: Forget my key, ko: 내 키 지우기}
to_playground: {en: Chat in the playground, ko: 플레이그라운드에서 대화하기}

test_passed:
  en: Tool calling works. The model asked for the tool, your code ran it, and the model answered.
  ko: 도구 호출이 작동합니다. 모델이 도구를 요청했고, 코드가 실행했고, 모델이 답변했습니다.
test_no_call:
  en: The server works, but the model answered without calling the tool. Choose a model trained for tools, or check its chat template.
  ko: 서버는 작동하지만 모델이 도구를 호출하지 않고 답변했습니다. 도구 사용을 학습한 모델을 고르거나 채팅 템플릿을 확인하세요.
test_bad_call:
  en: "The model asked for a tool, but its call did not succeed ({outcome}). Test again, or choose a stronger model."
  ko: "모델이 도구를 요청했지만 호출이 성공하지 못했습니다({outcome}). 다시 테스트하거나 더 성능이 좋은 모델을 고르세요."
test_outdated:
  en: The server, model, key or format has changed since this test, so it says nothing about what is in use now.
  ko: 이 테스트 뒤에 서버, 모델, 키 또는 통신 형식이 바뀌어서 지금 설정에는 해당하지 않는 결과입니다.
test_stopped: {en: "The test did not pass. {why}", ko: "테스트를 통과하지 못했습니다. {why}"}

tab_local: {en: On this computer, ko: 이 컴퓨터}
run_local: {en: Run a model on this computer, ko: 이 컴퓨터에서 모델 실행}
downloaded:
  en: "{name} is already downloaded. It needs no key and no network."
  ko: "{name} 모델은 이미 내려받았습니다. 키도 네트워크도 필요 없습니다."
cancel: {en: Cancel, ko: 취소}
retry: {en: Try again, ko: 다시 시도}
carries_on: {en: You can leave this page; it carries on., ko: 다른 페이지로 이동해도 계속 진행됩니다.}
use_local: {en: Use this model, ko: 이 모델 사용}
stop_local: {en: Stop the model, ko: 모델 종료}
other_model: {en: "Another model, or a file of your own", ko: 다른 모델이나 직접 준비한 파일}
repo: {en: Hugging Face repository, ko: Hugging Face 저장소}
file: {en: File in that repository, ko: 저장소 안의 파일}
gguf: {en: Or the path of a GGUF file, ko: 또는 GGUF 파일 경로}
chat_template: {en: Path of a chat template (optional), ko: 채팅 템플릿 경로(선택)}
continue: {en: Continue, ko: 계속}
asking_size: {en: Asking for the file's size…, ko: 파일 크기를 확인하는 중…}
size: {en: "{name} is a download of {size}.", ko: "{name} 모델의 크기는 {size}입니다."}
download: {en: Download and run, ko: 내려받아 실행}

tab_server: {en: On a server, ko: 서버}
server: {en: Server, ko: 서버}
get_key: {en: Get a key, ko: 키 발급 페이지}
url: {en: Base URL, ko: 서버 URL}
key: {en: API key, ko: API 키}
key_optional: {en: Only if the server wants one, ko: 서버가 요구할 때만 입력}
key_kept: {en: Leave blank to keep the key in use, ko: 비워 두면 사용 중인 키를 그대로 씁니다}
key_stays:
  en: A typed key stays in this app's memory, is never saved, and goes only to the URL above.
  ko: 입력한 키는 앱의 메모리에만 있고 저장되지 않으며 위 URL로만 전송됩니다.
key_stays_shared:
  en: >-
    This app is shared, so it offers hosted servers only. Your key passes through the computer that runs the app: type it only
    if you trust its owner. It stays in memory for your browser alone, is never saved, and goes only to the URL above.
  ko: >-
    여럿이 함께 쓰는 앱이라 외부 서비스만 고를 수 있습니다. 키는 앱이 실행되는 컴퓨터를 거치므로 운영자를 믿을 수 있을 때만 입력하세요.
    키는 이 브라우저 전용으로 메모리에만 있고 저장되지 않으며 위 URL로만 전송됩니다.
in_file: {en: .env, ko: .env 파일}
in_environment: {en: the environment, ko: 환경 변수}
key_found:
  en: "Found {variable} in {source}. It goes only to {url}, and only when you choose it."
  ko: "{source}에서 {variable} 키를 찾았습니다. 직접 선택했을 때만 {url} 서버로 전송됩니다."
key_unbound:
  en: "Found {variable} in {source}, with no server named for it, so it goes nowhere. Set TOOLCALL_LAB_BASE_URL beside it."
  ko: "{source}에서 {variable} 키를 찾았지만 서버가 지정되지 않아 쓰이지 않습니다. 같은 곳에 TOOLCALL_LAB_BASE_URL을 설정하세요."
use_found_key: {en: "Use the {variable} found on this computer", ko: "이 컴퓨터에서 찾은 {variable} 사용"}
name: {en: Model name, ko: 모델 이름}
list: {en: List models, ko: 모델 목록 보기}
listing: {en: Asking the server…, ko: 서버에 묻는 중…}
choose_listed: {en: "Choose from {count}, or type a name", ko: "{count}개 중에서 고르거나 이름 입력"}
not_listed: {en: "The models could not be listed. {why}", ko: "모델 목록을 가져오지 못했습니다. {why}"}
empty_list:
  en: The server lists no models. Load one there, or type its name.
  ko: 서버의 모델 목록이 비어 있습니다. 서버에서 모델을 불러오거나 이름을 직접 입력하세요.
connect: {en: Connect and test, ko: 연결하고 테스트}
connects_in:
  en: "Connects in {format}. The format is chosen at the top of this page."
  ko: "{format} 형식으로 연결합니다. 통신 형식은 이 페이지 맨 위에서 고릅니다."
stream: {en: Stream replies, ko: 응답 스트리밍}
host_only:
  en: On a shared app, only the hosted servers can be chosen.
  ko: 여럿이 함께 쓰는 앱에서는 외부 서비스만 고를 수 있습니다.
need_url: {en: Type the server's URL first., ko: 먼저 서버 URL을 입력하세요.}
need_key: {en: "{title} needs a key. Get one at {url} and type it above.", ko: "{title}에 쓸 키가 필요합니다. {url} 에서 발급받아 위에 입력하세요."}
need_model: {en: Name a model first., ko: 먼저 모델을 지정하세요.}

langsmith_lead:
  en: LangSmith is a hosted trace viewer. The course does not need it, and nothing is sent unless you ask.
  ko: LangSmith는 트레이스를 보여 주는 외부 서비스입니다. 이 강좌에 꼭 필요하지는 않으며, 요청하지 않으면 아무것도 보내지 않습니다.
langsmith_found: {en: "Leave blank to use {variable}", ko: "비워 두면 {variable} 키를 씁니다"}
langsmith_send: {en: Send my next run to LangSmith, ko: 다음 실행을 LangSmith로 보내기}
langsmith_mask: {en: Mask personal data, ko: 개인 정보 마스킹}
langsmith_withdraw: {en: Do not send it, ko: 보내지 않기}
langsmith_next_run:
  en: "Your next run, on any page, goes to the project {project} at {url}. Later runs do not."
  ko: "어느 페이지에서든 다음 실행 한 번만 {url} 서버의 {project} 프로젝트로 전송됩니다."
langsmith_every_run:
  en: "The app was started with --langsmith, so every run of yours goes to the project {project} at {url}."
  ko: "앱을 --langsmith 옵션으로 시작해서 모든 실행이 {url} 서버의 {project} 프로젝트로 전송됩니다."
masked: {en: Masking is on., ko: 마스킹이 켜져 있습니다.}
unmasked: {en: Masking is off., ko: 마스킹이 꺼져 있습니다.}
need_langsmith_key: {en: Type a LangSmith key of your own first., ko: 먼저 본인의 LangSmith 키를 입력하세요.}

how_to_get_one:
  en: >-
    Name a real model: --local runs one on this computer (a download of about 1.3 GB, no key), and --preset NAME --model NAME
    uses a server, as in --preset ollama --model qwen3:1.7b.
  ko: >-
    실제 모델을 지정하세요. --local은 키 없이 이 컴퓨터에서 모델을 실행하고(약 1.3 GB 다운로드), --preset NAME --model NAME은
    서버를 사용합니다. 예: --preset ollama --model qwen3:1.7b
doctor_folder: {en: "Data folder: {path}", ko: "데이터 폴더: {path}"}
doctor_folder_unwritable:
  en: "The data folder {path} cannot be written, so nothing can be saved. Set TOOLCALL_LAB_HOME to another folder."
  ko: "데이터 폴더({path})에 쓸 수 없어 아무것도 저장되지 않습니다. TOOLCALL_LAB_HOME을 다른 폴더로 지정하세요."
doctor_log: {en: "Log: {path}", ko: "로그: {path}"}
doctor_local: {en: llama.cpp is installed for --local., ko: --local에 필요한 llama.cpp가 설치되어 있습니다.}
doctor_env: {en: "Read the environment and {path}", ko: "환경 변수와 다음 파일을 읽었습니다: {path}"}
doctor_no_env: {en: "Read the environment. There is no .env in {path}", ko: "환경 변수를 읽었습니다. 다음 폴더에는 .env가 없습니다: {path}"}
doctor_no_keys: {en: Found no model key., ko: 모델 키를 찾지 못했습니다.}
doctor_no_model:
  en: No model is named, so no tool call was tested. The course runs on scripted replies.
  ko: 지정된 모델이 없어 도구 호출은 테스트하지 않았습니다. 강좌는 대본으로 진행됩니다.
doctor_model: {en: "Model: {model} at {url}", ko: "모델: {model} ({url})"}
doctor_with_key: {en: This server's key is sent., ko: 이 서버의 키를 함께 보냅니다.}
doctor_without_key: {en: No key is sent., ko: 키는 보내지 않습니다.}
doctor_models: {en: "Models on the server ({count}): {names}", ko: "서버의 모델({count}개): {names}"}
temperature: {en: Temperature, ko: 온도(temperature)}
doctor_format: {en: "Format: {name}", ko: "통신 형식: {name}"}
