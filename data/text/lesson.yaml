place: {en: "Lesson {number} of {total} · {minutes} min", ko: "레슨 {number} / {total} · {minutes}분"}
predict: {en: Predict, ko: 예측}
check: {en: Check, ko: 확인}
now_run: {en: Now run it and see., ko: 이제 실행해서 확인해 보세요.}
right: {en: Right, ko: 정답}
wrong: {en: Wrong, ko: 오답}
your_choice: {en: your choice, ko: 내 선택}
show_rest: {en: The lesson goes on after this run. Show it now, ko: 실행하면 다음 내용이 열립니다. 지금 바로 보기}
completed: {en: Lesson completed, ko: 레슨 완료}
missing: {en: "Still to do:", ko: "완료까지 남은 것:"}
missing_predict: {en: "Prediction {number}", ko: "예측 {number}"}
missing_check: {en: "Check {number}", ko: "확인 {number}"}
missing_exercise: {en: Exercise, ko: 실습}
missing_project: {en: Project, ko: 프로젝트}
passed_earlier: {en: You passed this exercise earlier. That still counts., ko: 이 실습은 이미 통과했습니다. 통과 기록은 그대로 남습니다.}
you_write: {en: What you write, ko: 내가 쓰는 코드}
model_gets: {en: What the model is sent, ko: 모델이 받는 내용}
direct_call: {en: "No model, just Python:", ko: "모델 없이 직접 호출:"}
call: {en: Call, ko: 호출}
returned: {en: returned, ko: 반환값}
refused_by_schema: {en: ValidationError · the body did not run, ko: ValidationError · 함수 본문은 실행되지 않음}
raised: {en: "raised {kind}", ko: "{kind} 예외 발생"}
compare: {en: "Compare both loops: {title}", ko: "두 루프 비교하기: {title}"}
compare_bare: {en: "Compare both loops with no guards: {title}", ko: "안전장치 없이 두 루프 비교하기: {title}"}
takeaway:
  en: |
    ## Take it with you
    This lesson's code as one script, for your own model server. Its first lines say how to run it.
  ko: |
    ## 코드 가져가기
    이 레슨의 코드를 내 모델 서버에서 돌릴 수 있는 스크립트 하나로 묶었습니다. 실행 방법은 파일 첫머리에 있습니다.
