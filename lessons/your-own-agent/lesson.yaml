order: 160
part: 3
minutes: 20
title:
  en: Your own agent
  ko: 내 에이전트 만들기
summary:
  en: 'The final project: write the whole loop, and take it through the drill.'
  ko: 최종 프로젝트입니다. 루프 전체를 직접 써서 드릴을 통과시킵니다.
questions:
  first-slip:
    ask:
      en: The model writes arguments that are not JSON. What does a loop over `reply.tool_calls` do?
      ko: 모델이 JSON이 아닌 인자를 씁니다. `reply.tool_calls`를 도는 루프는 어떻게 될까요?
    choices:
      ends:
        text:
          en: It ends as though it were done
          ko: 다 끝난 것처럼 종료합니다
        right: true
        why:
          en: The call went to `invalid_tool_calls`, so `tool_calls` is empty.
          ko: 호출이 `invalid_tool_calls`로 가서 `tool_calls`는 비어 있습니다.
      retries:
        text:
          en: It asks the model to try once more
          ko: 모델에 다시 써 달라고 요청합니다
        why:
          en: Only if you write that.
          ko: 그런 코드를 직접 써야만 그렇게 됩니다.
      raises:
        text:
          en: It raises a JSON error
          ko: JSON 오류를 내며 멈춥니다
        why:
          en: LangChain catches that error before your loop sees it.
          ko: 그 오류는 내 루프에 닿기 전에 LangChain이 잡습니다.
  all-green:
    ask:
      en: Every fault passes. What has the drill shown?
      ko: 결함을 모두 통과했습니다. 드릴로 확인된 것은 무엇일까요?
    choices:
      safe:
        text:
          en: No write can run without your approval
          ko: 승인 없이는 어떤 쓰기도 실행되지 않습니다
        why:
          en: It called only the one tool that you named.
          ko: 드릴은 지정한 도구 하나만 호출했습니다.
      loop:
        text:
          en: Your loop survives those slips
          ko: 루프가 그 실수들을 견딥니다
        right: true
        why:
          en: That, and no more. Step 5 finds a fault that it cannot see.
          ko: 딱 거기까지입니다. 5단계에서 드릴로는 보이지 않는 결함을 찾습니다.
      right:
        text:
          en: Your agent's answers are correct
          ko: 에이전트의 답변이 정확합니다
        why:
          en: No real model took part. Evaluating answers is another job.
          ko: 실제 모델은 참여하지 않았습니다. 답변 평가는 별개의 일입니다.
  which-tool:
    ask:
      en: Your agent has `search_docs` and `send_email`. Which do you name in the drill?
      ko: 에이전트에 `search_docs`와 `send_email`이 있습니다. 드릴에는 무엇을 지정할까요?
    choices:
      read:
        text:
          en: '`search_docs`, as it is safe to repeat'
          ko: 안전한 `search_docs`
        right: true
        why:
          en: Only the model is scripted. Your code runs the tool, dozens of times.
          ko: 대본인 것은 모델뿐입니다. 도구는 내 코드가 수십 번 실제로 실행합니다.
      write:
        text:
          en: '`send_email`, as it matters most'
          ko: 더 중요한 `send_email`
        why:
          en: That would send real e-mails. Test a write offline, with a stand-in.
          ko: 이메일이 실제로 발송됩니다. 쓰기는 대역을 두고 오프라인으로 테스트하세요.
      either:
        text:
          en: Either, as nothing really runs
          ko: 실제로 실행되지는 않으니 아무거나
        why:
          en: The model only asks, but your code obeys.
          ko: 모델은 요청만 하지만 내 코드는 그 요청을 실행합니다.
