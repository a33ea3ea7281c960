new_thread:
  title:
    en: A new thread starts empty
    ko: 새 스레드는 빈 기록으로 시작합니다
  run: |-
    answer = chat(model, threads, "mina", "Q1")
    answer, model.last_request
  expect: ("A1", ["Q1"])
  advice:
    en: The first time, `threads` has no entry for this ID. Start one, and return the reply's text.
    ko: 처음에는 `threads`에 이 ID가 없습니다. 새로 만들고, 응답의 텍스트를 돌려주세요.

remembers:
  title:
    en: A follow-up carries the first question
    ko: 후속 질문에 첫 질문이 함께 갑니다
  run: |-
    chat(model, threads, "mina", "Q1")
    chat(model, threads, "mina", "Q2")
    "Q1" in model.last_request
  expect: 'True'
  advice:
    en: >-
      The model sees only what you send. Store the list in `threads`: `get` returns a default without
      storing it.
    ko: 모델은 보낸 것만 봅니다. 리스트를 `threads`에 저장하세요. `get`은 기본값을 돌려줄 뿐 저장하지는 않습니다.

keeps_replies:
  title:
    en: It carries the model's reply too
    ko: 모델의 응답도 함께 갑니다
  run: |-
    chat(model, threads, "mina", "Q1")
    chat(model, threads, "mina", "Q2")
    model.last_request
  expect: '["Q1", "A1", "Q2"]'
  advice:
    en: >-
      "That order" may point at something that the model said. Keep each reply message, once and in order.
    ko: '"그 주문"은 모델이 한 말을 가리킬 수도 있습니다. 응답 메시지도 순서대로 한 번씩 보관하세요.'

separate:
  title:
    en: Threads do not mix
    ko: 스레드끼리 섞이지 않습니다
  run: |-
    chat(model, threads, "mina", "Q1")
    chat(model, threads, "joon", "Q2")
    other = model.last_request
    chat(model, threads, "mina", "Q3")
    other, model.last_request
  expect: (["Q2"], ["Q1", "A1", "Q3"])
  advice:
    en: With one shared list, one user sees another's conversation. Keep a list for each `thread_id`.
    ko: 리스트 하나를 같이 쓰면 다른 사용자의 대화가 보입니다. `thread_id`마다 리스트를 따로 두세요.

in_threads:
  title:
    en: The history lives in threads
    ko: 대화 기록은 threads에 있습니다
  run: |-
    chat(model, threads, "mina", "Q1")
    threads.clear()
    chat(model, threads, "mina", "Q2")
    model.last_request
  expect: '["Q2"]'
  advice:
    en: >-
      Keep the history in the `threads` that you are given, so that the application can save it or erase
      it.
    ko: 대화 기록은 인자로 받은 `threads`에 두세요. 그래야 애플리케이션이 저장하거나 지울 수 있습니다.

third_question:
  title:
    en: A third question carries all that came before
    ko: 세 번째 질문에는 앞의 대화가 모두 실립니다
  run: |-
    for question in ("Q1", "Q2", "Q3"):
        chat(model, threads, "mina", question)
    model.last_request
  expect: '["Q1", "A1", "Q2", "A2", "Q3"]'
  advice:
    en: Add each turn to the thread's list. Replacing the list keeps only the last one.
    ko: 주고받을 때마다 스레드의 리스트에 덧붙이세요. 리스트를 바꿔치기하면 마지막 것만 남습니다.

same_twice:
  title:
    en: The same question twice is sent twice
    ko: 같은 질문을 두 번 하면 두 번 다 보냅니다
  run: |-
    chat(model, threads, "mina", "Again")
    chat(model, threads, "mina", "Again")
    model.last_request
  expect: '["Again", "A1", "Again"]'
  advice:
    en: People repeat themselves. The request must end with the new question.
    ko: 사람은 같은 말을 되풀이하기도 합니다. 요청은 새 질문으로 끝나야 합니다.
