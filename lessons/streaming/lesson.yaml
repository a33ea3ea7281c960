order: 135
part: 3
minutes: 11
title: {en: Streaming, ko: 스트리밍}
summary:
  en: Show text as it comes, join calls by index, and run nothing before the stop reason.
  ko: 텍스트는 오는 대로 보여 주고, 호출은 index로 합치고, 종료 이유가 오기 전에는 실행하지 않습니다.
questions:
  whose-fragment:
    ask:
      en: Two calls are on their way, and the fragment `00}` arrives. What says which call it belongs to?
      ko: 호출 두 개가 오는 중에 `00}`라는 조각이 도착했습니다. 어느 호출의 조각인지 무엇으로 알 수 있을까요?
    choices:
      id:
        text: {en: The call ID that comes with it, ko: 조각에 함께 붙어 오는 호출 ID}
        why:
          en: The ID and the name come once, in a call's first fragment.
          ko: ID와 이름은 호출의 첫 조각에 한 번만 옵니다.
      index:
        text: {en: The number in its `index`, ko: 조각의 `index`에 적힌 번호}
        right: true
        why:
          en: Every fragment carries its call's place in the reply, counted from 0.
          ko: 모든 조각에는 그 호출이 응답에서 몇 번째인지가 0부터 센 번호로 붙어 있습니다.
      order:
        text: {en: Which call began last, ko: 가장 나중에 시작된 호출}
        why:
          en: That works only while a server ends one call before it begins the next.
          ko: 서버가 호출 하나를 끝낸 뒤에 다음 호출을 시작할 때만 통하는 방법입니다.
  too-early:
    ask:
      en: The model asks for 300 days. This loop runs the tool as soon as `tool_calls` shows arguments. What does the tool get?
      ko: 모델은 300일을 요청합니다. 이 루프는 `tool_calls`에 인자가 보이자마자 도구를 실행합니다. 도구는 무엇을 받을까요?
    choices:
      whole:
        text: {en: "300, since half a call is not shown", ko: "300, 덜 온 호출은 보이지 않으므로"}
        why:
          en: LangChain shows its best guess at the arguments after every chunk.
          ko: LangChain은 청크가 올 때마다 그때까지의 인자를 추측해서 보여 줍니다.
      error:
        text: {en: "Nothing, since the JSON is broken", ko: "JSON이 깨져 있어 실행되지 않음"}
        why:
          en: LangChain adds the missing brace, so nothing raises.
          ko: 빠진 중괄호를 LangChain이 채워 주므로 예외가 나지 않습니다.
      part:
        text: {en: "3, since the zeros come later", ko: "3, 나머지 00은 나중에 오므로"}
        right: true
        why:
          en: The second fragment ends after the 3, and 3 is a valid number of days.
          ko: 두 번째 조각이 3에서 끝나는데, 3도 올바른 일수입니다.
  print-it-all:
    ask:
      en: You print the text of every `messages` part in your chat window. What does the customer see?
      ko: '`messages`로 오는 텍스트를 모두 채팅 창에 출력합니다. 고객은 무엇을 보게 될까요?'
    choices:
      results:
        text: {en: The model's words and the raw results, ko: 모델의 말과 도구의 결과 원문}
        right: true
        why:
          en: That mode carries each `ToolMessage` too. Filter by node, as `follow` does.
          ko: 이 모드에는 `ToolMessage`도 실려 옵니다. `follow`처럼 노드를 보고 거르세요.
      answer:
        text: {en: Only the final answer, ko: 마지막 답변만}
        why:
          en: It streams every model call, also the words that come before a tool call.
          ko: 모든 모델 호출이 스트리밍되므로 도구 호출 앞에 붙은 말도 나옵니다.
      words:
        text: {en: "Only the model's words, from both replies", ko: 두 응답에서 모델이 한 말만}
        why:
          en: The table has a `messages` row for the `tools` node as well.
          ko: 표를 보면 `tools` 노드에도 `messages` 행이 있습니다.
tables:
  chunks:
    rows: chunks
    runs: [calls-interleave]
    columns: [{en: Field, ko: 필드}, index, {en: Value, ko: 값}]
    note:
      en: Reply 1 in the order of its bytes, one chunk to a row. The reply is scripted.
      ko: 응답 1의 바이트를 도착한 순서대로 읽었습니다. 한 행이 청크 하나이고 응답은 대본입니다.
  joined:
    rows: joined
    runs: [calls-interleave]
    columns: [index, {en: Joined by index, ko: index로 합치면}, {en: Added to the latest call, ko: 마지막 호출에 이어 붙이면}]
  modes:
    rows: modes
    runs: [streamed-graph]
    columns: [stream_mode, {en: Node, ko: 노드}, {en: What came, ko: 받은 것}]
    note:
      en: What this run's graph really yields, in order, on the scripted replies.
      ko: 이 실행의 그래프가 대본 응답을 받으며 실제로 내보낸 것을 순서대로 적었습니다.
