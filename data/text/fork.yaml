edit: {en: Edit and fork, ko: 고쳐서 분기}
branch: {en: Branch, ko: 갈래}
original: {en: Original, ko: 원래 실행}
fork: {en: Fork, ko: 분기}
what: {en: What do you want to change?, ko: 무엇을 바꿀까요?}
arguments: {en: "Arguments of call {number}", ko: "호출 {number}의 인자"}
result: {en: "Result of call {number}", ko: "호출 {number}의 결과"}
go: {en: Fork from here, ko: 여기서 분기}
impossible:
  en: This run cannot be forked. A fork needs one question, a guarded loop, and no write so far, since rewinding the messages would not undo it.
  ko: 이 실행은 분기할 수 없습니다. 질문이 하나이고 안전장치가 있으며 아직 쓰기를 하지 않은 실행이어야 합니다. 메시지를 되감아도 이미 한 쓰기는 되돌릴 수 없기 때문입니다.
go_on_live: {en: "Go on with {model}", ko: "{model} 모델로 이어 가기"}
go_on_played: {en: Play the model, ko: 모델 역할 하기}
set_up_model: {en: Set up a real model, ko: 실제 모델 연결하기}
refused:
  en: "Nothing was forked: {problem}"
  ko: "분기하지 못했습니다: {problem}"
of: {en: "Fork of {number}", ko: "{number}번의 분기"}
ran_elsewhere:
  en: "Another branch of this run has already run {name}. A fork does not undo that, and approving here runs it once more."
  ko: "이 실행의 다른 갈래에서 이미 {name} 도구를 실행했습니다. 분기해도 그 일은 되돌려지지 않으며, 여기서 승인하면 한 번 더 실행됩니다."
