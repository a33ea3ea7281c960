order: 50
part: 1
minutes: 12
title: {en: Build the graph, ko: 그래프 만들기}
summary:
  en: Two nodes, one decision and a growing history turn one round into a loop.
  ko: 노드 둘과 갈림길 하나, 쌓여 가는 대화 기록으로 루프를 만듭니다.
questions:
  after-tools:
    ask:
      en: The `tools` node has just looked up the order. What comes next?
      ko: "`tools` 노드가 방금 주문을 조회했습니다. 다음은 어디로 갈까요?"
    choices:
      model:
        text: {en: "`model`, whatever the result may be", ko: 결과가 무엇이든 `model`로}
        right: true
        why:
          en: Only the model can read the result and choose between another call and an answer.
          ko: 결과를 읽고 도구를 더 부를지 답변할지 정하는 것은 모델뿐입니다.
      tools:
        text: {en: "`tools` again, for the product", ko: 상품을 조회하러 다시 `tools`로}
        why:
          en: Nobody has asked for the product yet. The model needs this result to learn its name.
          ko: 상품 조회는 아직 아무도 요청하지 않았습니다. 모델이 이 결과를 봐야 상품 이름을 압니다.
      end:
        text: {en: "The end, if the lookup went well", ko: 조회에 성공했다면 종료로}
        why:
          en: A result is not an answer. This graph can end only after the model node.
          ko: 결과는 답변이 아닙니다. 이 그래프는 모델 노드 다음에만 끝날 수 있습니다.
  no-reducer:
    ask:
      en: With no reducer, what follows the system prompt in the second request?
      ko: 리듀서가 없으면 두 번째 요청에서 시스템 프롬프트 뒤에 무엇이 올까요?
    choices:
      result:
        text: {en: The tool's result alone, ko: 방금 나온 도구 결과 하나}
        right: true
        why:
          en: Each node's output replaced the list, and `tools` wrote last.
          ko: 노드가 돌려준 값이 매번 리스트를 덮어쓰는데, 마지막으로 쓴 노드가 `tools`입니다.
      all:
        text: {en: "The question, the call and the result", ko: "질문, 호출, 결과 전부"}
        why:
          en: A list in the state does not grow by itself. Appending was the reducer's work.
          ko: 상태에 든 리스트는 저절로 쌓이지 않습니다. 이어 붙이던 것이 바로 리듀서였습니다.
      question:
        text: {en: "The question, and nothing else", ko: 맨 처음의 질문 하나}
        why:
          en: The question was the first thing lost. The model's reply replaced it.
          ko: 질문이 가장 먼저 사라집니다. 모델의 응답이 그 자리를 덮어썼습니다.
  evidence:
    ask:
      en: What shows that an agent really looked an order up?
      ko: 에이전트가 주문을 정말 조회했는지는 무엇으로 알 수 있을까요?
    choices:
      result:
        text: {en: A `tool` message that holds the order's data, ko: 주문 내용이 담긴 `tool` 메시지}
        right: true
        why:
          en: Your code wrote that message, after the function returned. The model cannot write one.
          ko: 이 메시지는 함수가 끝난 뒤 내 코드가 씁니다. 모델은 만들어 낼 수 없습니다.
      account:
        text: {en: A reply that explains each step it took, ko: 거쳐 온 단계를 설명하는 응답}
        why:
          en: The last run had such a reply, and tools run was 0.
          ko: 마지막 실행의 응답이 바로 그랬지만 실행된 도구는 0이었습니다.
      call:
        text: {en: A call to `lookup_order_status`, ko: "`lookup_order_status` 호출"}
        why:
          en: A call shows only that the model asked. It may never have run.
          ko: 호출은 모델이 요청했다는 뜻일 뿐입니다. 실행되지 않았을 수도 있습니다.
