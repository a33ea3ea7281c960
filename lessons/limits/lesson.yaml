order: 90
part: 2
minutes: 12
title: {en: Limits, ko: 루프에 한도 두기}
summary:
  en: A loop must stop even when the model will not. Stopped is not answered.
  ko: 모델이 멈추지 않아도 루프는 멈춰야 합니다. 멈춘 것과 답한 것은 다릅니다.
questions:
  at-the-limit:
    ask:
      en: What does the run end with, after the fourth model call?
      ko: 네 번째 모델 호출이 끝나면 실행은 어떻게 마무리될까요?
    choices:
      apology:
        text: {en: An apology that the model writes, ko: 모델이 쓴 사과문으로}
        why:
          en: That would take a fifth model call. The model is never told that it was stopped.
          ko: 그러려면 모델을 다섯 번째로 호출해야 합니다. 모델은 실행이 멈췄다는 사실조차 모릅니다.
      nothing:
        text: {en: A stop reason and no answer, ko: 답변 없이 멈춘 이유만 남기고}
        right: true
        why:
          en: Your code declined to call the model again. What the user is told is now up to you.
          ko: 내 코드가 모델을 더 호출하지 않았을 뿐입니다. 사용자에게 뭐라고 알릴지는 내가 정해야 합니다.
      best:
        text: {en: The model's best answer so far, ko: 그때까지 나온 가장 나은 답변으로}
        why:
          en: There is none. All four replies were tool calls with no text.
          ko: 그런 답변은 없습니다. 네 응답 모두 텍스트 없는 도구 호출이었습니다.
  double-it:
    ask:
      en: We allow 8 model calls in place of 4. How many tokens does the run use?
      ko: 한도를 4번에서 8번으로 올립니다. 토큰은 얼마나 쓰게 될까요?
    choices:
      more:
        text: {en: Well over twice as many, ko: 두 배를 훌쩍 넘습니다}
        right: true
        why:
          en: Each request carries all the earlier calls and errors, so each costs more than the last.
          ko: 요청마다 앞선 호출과 오류가 모두 실려 가므로 뒤로 갈수록 비싸집니다.
      same:
        text: {en: "The same, as the call is the same", ko: 같은 호출이므로 그대로입니다}
        why:
          en: A repeated call is a new request, and its tokens are counted again.
          ko: 같은 호출을 되풀이해도 요청은 매번 새로 나가고 토큰도 새로 셉니다.
      twice:
        text: {en: Twice as many, ko: 딱 두 배가 됩니다}
        why:
          en: That would hold if the requests were the same size. They grow.
          ko: 요청의 크기가 모두 같다면 그렇겠지만 요청은 점점 커집니다.
  hits-limit:
    ask:
      en: In your app, one run in ten ends at the limit. What do you do first?
      ko: 내 앱에서 실행 열 번에 한 번꼴로 한도에 걸립니다. 무엇부터 해야 할까요?
    choices:
      read:
        text: {en: Read those runs to look for a repeated call, ko: 그 실행들에서 반복되는 호출을 찾습니다}
        right: true
        why:
          en: The repeated call and its result point at the cause, such as a narrow tool or an unclear error.
          ko: 반복되는 호출과 그 결과를 보면 범위가 좁은 도구나 모호한 오류 메시지 같은 원인이 드러납니다.
      rerun:
        text: {en: Run them again automatically, ko: 자동으로 다시 실행합니다}
        why:
          en: That is the same loop one level up, now without a limit.
          ko: 한도 없는 루프를 바깥에 하나 더 두는 셈입니다.
      show:
        text: {en: Show the last message as the answer, ko: 마지막 메시지를 답변으로 보여 줍니다}
        why:
          en: The last message is a tool result, often an error. It would hide the failure from you too.
          ko: 마지막 메시지는 도구 결과이고 오류일 때도 많습니다. 실패했다는 사실만 가려집니다.
      raise:
        text: {en: Raise the limit until those runs finish, ko: 그 실행들이 끝날 때까지 한도를 올립니다}
        why:
          en: That is right only if each step makes progress. A run that repeats itself just costs more.
          ko: 단계마다 진전이 있을 때만 맞는 방법입니다. 같은 호출을 되풀이하는 실행은 비용만 늘어납니다.
