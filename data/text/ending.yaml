answered:
  en: The model replied with text and asked for no tool.
  ko: 모델이 도구를 더 요청하지 않고 텍스트로 답했습니다.
no_answer:
  en: The loop is over, but the last reply holds no answer.
  ko: 루프는 끝났지만 마지막 응답에 답변이 없습니다.
paused:
  en: The model has asked. Nothing happens until code runs the call.
  ko: 모델은 요청만 했습니다. 코드가 실행하기 전에는 아무 일도 일어나지 않습니다.
limit:
  en: A limit stopped the run. There is no answer.
  ko: 한도에 걸려 실행이 멈췄습니다. 답변은 없습니다.
truncated:
  en: The last reply was cut off, so it is not an answer. Its stop reason is not one that means finished.
  ko: 마지막 응답이 중간에 잘렸으므로 답변으로 볼 수 없습니다. 종료 이유가 정상 종료를 뜻하는 값이 아닙니다.
refused:
  en: The model, or its server's filter, declined.
  ko: 모델이나 서버의 필터가 답변을 거절했습니다.
model_error:
  en: The model's server gave no usable reply.
  ko: 모델 서버에서 쓸 수 있는 응답이 오지 않았습니다.
cancelled:
  en: You stopped the run. There is no answer.
  ko: 실행을 중지했습니다. 답변은 없습니다.
crashed:
  en: An exception escaped from the loop. The model was never told.
  ko: 루프 밖으로 예외가 빠져나왔습니다. 모델은 이 사실을 전달받지 못했습니다.
