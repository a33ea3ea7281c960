default_offer:
  en: Qwen3 1.7B is downloaded once from Hugging Face (about 1.3 GB, Apache-2.0). After that it needs no key and no network.
  ko: Qwen3 1.7B 모델을 Hugging Face에서 한 번만 내려받습니다(약 1.3 GB, Apache-2.0). 그 뒤로는 키도 네트워크도 필요 없습니다.
idle:
  en: No model is running on this computer.
  ko: 이 컴퓨터에서 실행 중인 모델이 없습니다.
connecting:
  en: Asking Hugging Face for {name}…
  ko: Hugging Face에서 {name} 모델을 찾는 중…
downloading:
  en: "Downloading {name}: {done} of {total}"
  ko: "{name} 내려받는 중: {done} / {total}"
loading:
  en: Loading {name}…
  ko: "{name} 불러오는 중…"
ready:
  en: "{name} is running on this computer."
  ko: "{name} 모델이 이 컴퓨터에서 실행 중입니다."

unsupported:
  en: The in-app model needs the xllamacpp package, which is not installed here. Install Ollama from https://ollama.com and choose the Ollama preset.
  ko: 앱 안에서 모델을 실행하려면 xllamacpp 패키지가 필요한데 이 컴퓨터에는 설치되어 있지 않습니다. https://ollama.com 에서 Ollama를 설치하고 Ollama 프리셋을 고르세요.
bad_repo:
  en: Give the repository as owner/name, such as {example}.
  ko: "저장소는 소유자/이름 형식으로 입력하세요. 예: {example}"
bad_file:
  en: Name a .gguf file in that repository, such as {example}.
  ko: "저장소에 있는 .gguf 파일의 이름을 입력하세요. 예: {example}"
split_file:
  en: That is one part of a split model. Choose a single-file model, or download every part yourself and give the first with --gguf.
  ko: 여러 파일로 나뉜 모델의 일부입니다. 파일 하나로 된 모델을 고르거나, 모든 파일을 직접 내려받은 뒤 첫 파일을 --gguf로 지정하세요.
two_sources:
  en: Give either a repository and file, or a GGUF file of your own, not both.
  ko: 저장소의 파일과 직접 준비한 GGUF 파일 중 하나만 지정하세요.
no_such_file:
  en: There is no file at {path}.
  ko: "{path} 경로에 파일이 없습니다."
not_gguf:
  en: "{name} is not a GGUF model. It may be a web page or a Git LFS pointer saved under that name."
  ko: "{name} 파일은 GGUF 모델이 아닙니다. 웹 페이지나 Git LFS 포인터가 그 이름으로 저장되었을 수 있습니다."
bad_template:
  en: The chat template {path} could not be read. It must be a UTF-8 text file of at most 1 MB.
  ko: 채팅 템플릿 파일({path})을 읽지 못했습니다. 1 MB 이하의 UTF-8 텍스트 파일이어야 합니다.
not_on_hub:
  en: Hugging Face has no public file {file} in {repo}. Check both names, including their capitals.
  ko: Hugging Face의 {repo} 저장소에서 공개된 {file} 파일을 찾지 못했습니다. 두 이름을 대소문자까지 확인하세요.
gated:
  en: "{repo} needs a Hugging Face login, which this app does not use. Download the file yourself and give it with --gguf."
  ko: "{repo} 저장소는 Hugging Face 로그인이 필요한데 이 앱은 로그인 정보를 쓰지 않습니다. 파일을 직접 내려받아 --gguf로 지정하세요."
hub_refused:
  en: The download was refused with HTTP {status}. Try again later; if your network blocks Hugging Face, copy the file from elsewhere and give it with --gguf.
  ko: 다운로드가 거부되었습니다(HTTP {status}). 잠시 뒤 다시 시도하세요. 네트워크에서 Hugging Face를 막고 있다면 다른 곳에서 받은 파일을 --gguf로 지정하세요.
hub_unreachable:
  en: Hugging Face could not be reached, or the connection kept dropping. Check the network and try again.
  ko: Hugging Face에 연결하지 못했거나 연결이 계속 끊깁니다. 네트워크를 확인하고 다시 시도하세요.
no_space:
  en: The download needs {needed}, but {folder} has {free} free. Free some space, or set TOOLCALL_LAB_HOME to another disk, and try again.
  ko: "디스크 공간이 부족합니다({folder}: 필요 {needed}, 남은 공간 {free}). 공간을 비우거나 TOOLCALL_LAB_HOME을 다른 디스크로 지정한 뒤 다시 시도하세요."
disk_full:
  en: The disk filled up during the download, and the partial file was removed. Free some space and try again.
  ko: 내려받는 도중에 디스크가 가득 차서 받던 파일을 지웠습니다. 공간을 비우고 다시 시도하세요.
download_failed:
  en: "The download failed. Try again.\n{detail}"
  ko: "모델을 내려받지 못했습니다. 다시 시도하세요.\n{detail}"
start_failed:
  en: "The model could not be started. Fix the cause below and try again.\n{detail}"
  ko: "모델을 시작하지 못했습니다. 아래 원인을 해결하고 다시 시도하세요.\n{detail}"
load_failed:
  en: "llama.cpp could not load {path}. The file may be damaged or too large for this computer's memory, or its chat template may be invalid. Try again, replace the file, or use Ollama.\n{detail}"
  ko: "llama.cpp가 {path} 파일을 불러오지 못했습니다. 파일이 손상되었거나, 메모리가 부족하거나, 채팅 템플릿이 잘못되었을 수 있습니다. 다시 시도하거나 파일을 바꾸거나 Ollama를 사용하세요.\n{detail}"
died:
  en: "The model's process stopped, which often means that memory ran out. Close other programs and start it again.\n{detail}"
  ko: "모델 프로세스가 멈췄습니다. 메모리가 부족할 때 흔히 생기는 일입니다. 다른 프로그램을 닫고 다시 시작하세요.\n{detail}"
needs_cpp_runtime:
  en: "llama.cpp needs Microsoft's Visual C++ runtime, which this computer lacks. Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe and try again. Nothing was downloaded.\n{detail}"
  ko: "llama.cpp에는 Microsoft Visual C++ 런타임이 필요한데 이 컴퓨터에는 없습니다. https://aka.ms/vs/17/release/vc_redist.x64.exe 에서 설치한 뒤 다시 시도하세요. 내려받은 것은 없습니다.\n{detail}"
not_loadable:
  en: "llama.cpp is installed but does not load on this computer, so nothing was downloaded. Use Ollama or another server instead.\n{detail}"
  ko: "llama.cpp가 설치되어 있지만 이 컴퓨터에서 불러올 수 없어 아무것도 내려받지 않았습니다. Ollama나 다른 서버를 사용하세요.\n{detail}"
