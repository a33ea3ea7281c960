order: 10
part: 1
minutes: 6
title: {en: Why tools, ko: 도구가 필요한 이유}
summary:
  en: A model cannot see your data, and it cannot run your code.
  ko: 모델은 내 데이터를 볼 수도, 내 코드를 실행할 수도 없습니다.
questions:
  no-tool:
    ask:
      en: The model gets only the question. What can it know about ORD-1002?
      ko: 모델에 질문만 보냅니다. 모델은 ORD-1002에 대해 무엇을 알 수 있을까요?
    choices:
      training:
        text: {en: "Its status, remembered from training", ko: 학습할 때 기억해 둔 주문 상태}
        why:
          en: The shop's orders were never in its training data, and they change every day.
          ko: 이 가게의 주문은 학습 데이터에 없었고 날마다 바뀝니다.
      looks:
        text: {en: Whatever it finds in our database, ko: 우리 데이터베이스에서 찾은 내용}
        why:
          en: A model reads text and writes text. It has no connection to your database.
          ko: 모델은 텍스트를 읽고 쓸 뿐입니다. 데이터베이스에 연결되어 있지 않습니다.
      nothing:
        text: {en: Only what the question itself says, ko: 질문에 적혀 있는 내용만큼}
        right: true
        why:
          en: The request is all it has. It can decline, or write something that only sounds right.
          ko: 모델이 가진 것은 요청뿐입니다. 모른다고 하거나, 그럴듯한 말을 지어낼 수밖에 없습니다.
  first-reply:
    ask:
      en: Now the model is told about the tool. What is in its first reply?
      ko: 이번에는 모델에게 도구를 알려 줍니다. 모델의 첫 응답에는 무엇이 들어 있을까요?
    choices:
      status:
        text: {en: "The order's status, which it has looked up", ko: 직접 조회해 온 주문 상태}
        why:
          en: It cannot look anything up. When its first reply ended, tools run was still 0.
          ko: 모델은 아무것도 조회할 수 없습니다. 첫 응답이 끝났을 때 실행된 도구는 아직 0이었습니다.
      request:
        text: {en: A function's name and arguments, ko: 함수 이름과 거기에 넘길 인자}
        right: true
        why:
          en: That is all a tool call is. Your code reads it, runs the function and sends the result back.
          ko: 도구 호출은 이것이 전부입니다. 내 코드가 이를 읽고 함수를 실행한 뒤 결과를 돌려보냅니다.
      python:
        text: {en: Python code for us to run, ko: 우리가 실행할 파이썬 코드}
        why:
          en: It sends data, not code. Only a function that you wrote and listed can run.
          ko: 모델이 보내는 것은 코드가 아니라 데이터입니다. 내가 작성해서 목록에 올린 함수만 실행될 수 있습니다.
  chain-or-agent:
    ask:
      en: Every question to your help desk needs the same FAQ search. What fits best?
      ko: 안내 창구에 들어오는 모든 질문에 똑같은 FAQ 검색이 필요합니다. 무엇이 가장 알맞을까요?
    choices:
      agent:
        text: {en: An agent with one search tool, ko: 검색 도구 하나를 가진 에이전트}
        why:
          en: It would work, but you would pay a model call for a choice that you have already made.
          ko: 동작은 하겠지만 이미 정해진 선택을 하느라 모델 호출을 한 번 더 씁니다.
      bigger:
        text: {en: A larger model that needs no search, ko: 검색이 필요 없는 더 큰 모델}
        why:
          en: No model, however large, has read your company's FAQ unless you send it.
          ko: 아무리 큰 모델도 보내 주지 않은 회사 FAQ를 알 수는 없습니다.
      chain:
        text: {en: A fixed chain that always searches first, ko: 항상 먼저 검색하는 고정 체인}
        right: true
        why:
          en: With nothing to choose, a chain saves a model call and can never skip the search.
          ko: 고를 것이 없다면 체인이 낫습니다. 모델 호출이 한 번 줄고 검색을 빠뜨릴 일도 없습니다.
