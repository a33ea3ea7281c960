order: 100
part: 2
minutes: 12
title: {en: Approval and retries, ko: 승인과 재시도}
summary:
  en: A person approves each write, and a key keeps a retry from booking twice.
  ko: 쓰기는 사람이 승인하고, 재시도로 두 번 예약되는 일은 키로 막습니다.
questions:
  while-waiting:
    ask:
      en: While the run waits for your decision, what is the model doing?
      ko: 실행이 내 결정을 기다리는 동안 모델은 무엇을 하고 있을까요?
    choices:
      connection:
        text: {en: Keeping its reply open until you decide, ko: 결정이 날 때까지 응답을 열어 둡니다}
        why:
          en: Its card already shows a `finish_reason`. Your decision will reach it in a new request.
          ko: 카드에 이미 `finish_reason`이 찍혀 있습니다. 결정은 새 요청에 실려 전달됩니다.
      nothing:
        text: {en: "Nothing, as its reply is over", ko: 응답을 마쳤으니 아무것도 하지 않습니다}
        right: true
        why:
          en: It asked and stopped, as always. The waiting happens in your code.
          ko: 늘 그렇듯 요청만 하고 멈췄습니다. 기다리는 쪽은 내 코드입니다.
      holding:
        text: {en: Holding the room in case you approve, ko: 승인에 대비해 방을 미리 잡아 둡니다}
        why:
          en: Only `book_room` can touch a room, and tools run is still 0.
          ko: 방을 잡을 수 있는 것은 `book_room`뿐이고 실행된 도구는 아직 0입니다.
  same-call-twice:
    ask:
      en: The model sends the same booking twice, and you approve both. How many rooms are booked?
      ko: 모델이 같은 예약을 두 번 보내고 내가 둘 다 승인합니다. 방은 몇 개 잡힐까요?
    choices:
      arguments:
        text: {en: "One: LangGraph skips a repeated call", ko: "하나. LangGraph가 같은 호출은 건너뜁니다"}
        why:
          en: It does not compare calls. Someone might really want two rooms.
          ko: LangGraph는 호출끼리 비교하지 않습니다. 정말로 방이 두 개 필요할 수도 있으니까요.
      id:
        text: {en: "One: the call ID marks it as a retry", ko: "하나. 호출 ID로 재시도임을 압니다"}
        why:
          en: The second call has a new ID. An ID pairs one call with one result, and no more.
          ko: 두 번째 호출에는 새 ID가 붙습니다. ID는 호출 하나와 결과 하나를 짝지을 뿐입니다.
      two:
        text: {en: "Two: nothing links the second to the first", ko: "둘. 두 호출을 이어 주는 것이 없습니다"}
        right: true
        why:
          en: The function ran twice, and had no way to know that it was one job.
          ko: 함수는 두 번 실행되고, 두 호출이 같은 일이라는 것을 알 방법이 없습니다.
  refund-timeout:
    ask:
      en: A call to `send_refund` times out. Which next step cannot pay the customer twice?
      ko: "`send_refund` 호출이 시간 초과로 끝났습니다. 어떻게 해야 두 번 환불되지 않을까요?"
    choices:
      fresh:
        text: {en: Retry with a fresh random key for safety, ko: 안전하게 새 무작위 키를 붙여 재시도합니다}
        why:
          en: A new key means a new job, so the tool pays again.
          ko: 키가 새것이면 새 작업으로 보고 또 환불합니다.
      key:
        text: {en: Retry with the same refund number as key, ko: 같은 환불 번호를 키로 붙여 재시도합니다}
        right: true
        why:
          en: If the first call went through, a tool that checks the key returns that refund and makes no other.
          ko: 첫 호출이 처리됐다면 키를 확인하는 도구는 그 환불 내역만 돌려주고 새로 환불하지 않습니다.
      wait:
        text: {en: "Wait a minute, then send the call again", ko: 1분 기다렸다가 호출을 다시 보냅니다}
        why:
          en: Waiting undoes nothing. It only gives the first refund time to finish.
          ko: 기다린다고 취소되지는 않습니다. 첫 환불이 끝날 시간만 벌어 줍니다.
      person:
        text: {en: Have a person approve the retry before it runs, ko: 사람의 승인을 받은 뒤 재시도합니다}
        why:
          en: The person sees the same timeout, and cannot tell whether the first call paid.
          ko: 사람도 시간 초과라는 것만 알 뿐 첫 호출로 환불이 됐는지는 모릅니다.
