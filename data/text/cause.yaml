model_calls:
  en: The run used all its model calls and was stopped. There is no answer.
  ko: 모델 호출 한도를 다 써서 멈췄습니다. 답변은 없습니다.
tokens:
  en: The run used all its tokens and was stopped. There is no answer.
  ko: 토큰 한도를 다 써서 멈췄습니다. 답변은 없습니다.
seconds:
  en: The run used all its time and was stopped. There is no answer.
  ko: 시간 한도를 다 써서 멈췄습니다. 답변은 없습니다.
outer_limit:
  en: The loop had no stop rule of its own, so the lab's outer step limit ended it.
  ko: 루프에 멈춤 규칙이 없어서 앱이 바깥에 걸어 둔 단계 한도로 멈췄습니다.
no_key:
  en: This server wants a key, and none was sent. Enter one on the Model page, or set TOOLCALL_LAB_API_KEY beside TOOLCALL_LAB_BASE_URL in .env.
  ko: 서버가 키를 요구하는데 키를 보내지 않았습니다. 모델 페이지에서 키를 입력하거나, .env에 TOOLCALL_LAB_BASE_URL과 TOOLCALL_LAB_API_KEY를 함께 설정하세요.
wrong_key:
  en: A key was sent, and the server rejected it. Check that it is whole, still valid, and made for this server.
  ko: 키를 보냈지만 서버가 거부했습니다. 키가 잘리지 않았는지, 아직 유효한지, 이 서버용인지 확인하세요.
unknown_model:
  en: The server has no model of that name, or has withdrawn it. Choose one from its list, on the Model page or with toolcall-lab doctor.
  ko: 서버에 그런 이름의 모델이 없거나 제공이 끝났습니다. 모델 페이지나 toolcall-lab doctor에서 서버의 목록을 보고 고르세요.
no_tool_support:
  en: This model or server does not take tools in this format. Choose another model, try the Responses format, or start the server with tool calling on (llama.cpp --jinja, vLLM --enable-auto-tool-choice).
  ko: 이 모델이나 서버는 이 형식으로는 도구를 받지 않습니다. 다른 모델을 고르거나, Responses 형식을 써 보거나, 도구 호출을 켜고 서버를 시작하세요(llama.cpp는 --jinja, vLLM은 --enable-auto-tool-choice).
rate_limit:
  en: The server is limiting how often you may ask. Wait, then run again. Retry-After, if it sent one, says how long.
  ko: 서버가 요청 빈도를 제한하고 있습니다. 기다렸다가 다시 실행하세요. Retry-After가 왔다면 그 시간만큼 기다리면 됩니다.
quota:
  en: The account's credit or daily quota is used up, or its plan has none for this model, so a short wait will not help. Check the billing page, choose another model, or use one on this computer.
  ko: 계정의 크레딧이나 하루 사용량을 다 썼거나 요금제에 이 모델의 사용량이 없어서 잠시 기다려도 소용없습니다. 결제 페이지를 확인하거나, 다른 모델을 고르거나, 이 컴퓨터에서 실행하는 모델을 사용하세요.
context_full:
  en: The conversation is longer than the model or your plan can take, so running it again cannot help. Start a new one, offer fewer tools, or give the server a larger context.
  ko: 대화가 모델이나 요금제가 받을 수 있는 길이를 넘어서 다시 실행해도 소용없습니다. 새 대화를 시작하거나, 도구를 줄이거나, 서버의 컨텍스트 크기를 늘리세요.
forbidden:
  en: The server will not serve this request, and the key is not the reason. It may not serve your region, or your account may lack this model. Choose another model or provider.
  ko: 서버가 요청을 받아 주지 않으며 키 문제는 아닙니다. 지원하지 않는 지역이거나 계정에 이 모델의 권한이 없을 수 있습니다. 다른 모델이나 제공사를 고르세요.
certificate:
  en: This computer does not trust the server's certificate. If your network inspects traffic or the server is your own, put that certificate's path in SSL_CERT_FILE and start again. Check the computer's clock too.
  ko: 이 컴퓨터가 서버의 인증서를 신뢰하지 않습니다. 네트워크에서 트래픽을 검사하거나 직접 운영하는 서버라면 그 인증서의 경로를 SSL_CERT_FILE에 적고 다시 시작하세요. 컴퓨터의 시계도 확인하세요.
proxy:
  en: The proxy did not pass the request on. Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and the system's proxy setting, or add this server to NO_PROXY.
  ko: 프록시가 요청을 전달하지 못했습니다. HTTPS_PROXY, HTTP_PROXY, ALL_PROXY와 시스템의 프록시 설정을 확인하거나 이 서버를 NO_PROXY에 추가하세요.
unreachable:
  en: The server could not be reached. Check that it is running and that the URL and port are right.
  ko: 서버에 연결할 수 없습니다. 서버가 실행 중인지, URL과 포트가 맞는지 확인하세요.
timeout:
  en: The server went silent for too long. A model may still be loading, so run again, or choose a smaller one.
  ko: 서버가 너무 오래 응답하지 않았습니다. 모델을 불러오는 중일 수 있으니 다시 실행하거나 더 작은 모델을 고르세요.
stream_error:
  en: The server began to reply, then reported an error. No call from that reply ran. Run again, or try another model.
  ko: 서버가 응답하던 도중에 오류를 알렸습니다. 그 응답의 호출은 실행하지 않았습니다. 다시 실행하거나 다른 모델을 써 보세요.
dropped:
  en: The connection ended in the middle of a reply. No call from that reply ran. Check that the server is still up, then run again.
  ko: 응답 도중에 연결이 끊겼습니다. 그 응답의 호출은 실행하지 않았습니다. 서버가 켜져 있는지 확인하고 다시 실행하세요.
bad_request:
  en: The server rejected the request. Its reason follows, and the Wire view shows what was sent.
  ko: 서버가 요청을 거부했습니다. 이유는 아래에 있고, 보낸 내용은 통신 보기에서 확인할 수 있습니다.
server_error:
  en: The server failed on its side. Run again in a moment, or read the server's log.
  ko: 서버 쪽에서 오류가 났습니다. 잠시 뒤에 다시 실행하거나 서버 로그를 확인하세요.
not_a_reply:
  en: What came back is no reply in the chosen format. Check the base URL, which usually ends in /v1, and that the server speaks this format.
  ko: 돌아온 내용이 선택한 형식의 응답이 아닙니다. 기본 URL(보통 /v1로 끝납니다)과 서버가 이 형식을 지원하는지 확인하세요.
too_large:
  en: The reply was larger than the lab accepts, so nothing in it ran.
  ko: 응답이 앱의 한도보다 커서 아무것도 실행하지 않았습니다.
off_script:
  en: The script has no reply for this conversation, and it does not pretend to understand. Use a real model, or play the model yourself.
  ko: 대본에는 이 대화에 맞는 응답이 없고, 대본은 알아듣는 척하지 않습니다. 실제 모델을 쓰거나 직접 모델 역할을 해 보세요.
off_recording:
  en: The conversation has left what was recorded, so there is no reply to serve. Use a real model, or play the model yourself.
  ko: 대화가 녹화된 내용에서 벗어나 돌려줄 응답이 없습니다. 실제 모델을 쓰거나 직접 모델 역할을 해 보세요.
learner_budget:
  en: Your budget for the live model is too small for this call. A run with fewer tools or a shorter conversation needs less, and every scripted run still works.
  ko: 실제 모델의 개인 예산이 이 호출에는 모자랍니다. 도구가 적거나 대화가 짧은 실행은 덜 들고, 대본 실행은 계속 쓸 수 있습니다.
class_budget:
  en: The class's budget for the live model is too small for this call. A smaller run may fit, and every scripted run still works.
  ko: 수업 전체의 실제 모델 예산이 이 호출에는 모자랍니다. 더 작은 실행은 될 수도 있고, 대본 실행은 계속 쓸 수 있습니다.
class_model:
  en: The class's model did not answer, and nothing on your side is wrong. Ask your instructor, and show them the word below. Every scripted run still works.
  ko: 수업용 모델이 응답하지 못했습니다. 학습자 쪽 문제는 아닙니다. 강사에게 아래 단어를 보여 주고 문의하세요. 대본 실행은 계속 쓸 수 있습니다.
trace_size:
  en: This conversation has grown as large as a trace file can be, so it was stopped. Save it if you wish, and start a new one.
  ko: 대화가 트레이스 파일의 한도만큼 커져서 멈췄습니다. 필요하면 저장하고 새 대화를 시작하세요.
model_busy:
  en: You already have runs waiting for the class's model. Let them finish, then run again.
  ko: 수업용 모델을 기다리는 실행이 이미 있습니다. 끝난 뒤에 다시 실행하세요.
