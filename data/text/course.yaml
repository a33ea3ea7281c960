left_out: {en: "Left out of the course. {problem}", ko: "코스에서 제외했습니다. {problem}"}
added: {en: "Lessons added from {path}: {count}", ko: "{path}에서 레슨 {count}개를 추가했습니다"}
claims_hold: {en: "{name} ({language}): its run shows what it expects.", ko: "{name} ({language}): 실행 결과가 expect와 같습니다."}
claim_broken:
  en: "{file}: {name} ({language}): {claim} expects {expected}, but the run gave {found}"
  ko: "{file}: {name} ({language}): {claim}의 기대값은 {expected}인데 실행 결과는 {found}입니다"
exercise_holds: {en: "{slug}: the solution passes and the starter fails.", ko: "{slug}: 모범 답안은 통과하고 시작 코드는 실패합니다."}
solution_fails: {en: "{file}: it does not pass. {case} {happened}", ko: "{file}: 통과하지 못합니다. {case} {happened}"}
starter_passes: {en: "{file}: it already passes.", ko: "{file}: 고치지 않아도 통과합니다."}

no_lessons:
  en: "Name a folder with 1 to {limit} lessons in it, each a folder with a lesson.yaml."
  ko: "레슨이 1개에서 {limit}개까지 든 폴더를 지정하세요. 레슨은 lesson.yaml이 있는 폴더입니다."
bad_slug:
  en: A lesson's folder names its address, so use lower-case letters, digits and hyphens.
  ko: 레슨 폴더 이름은 주소로 쓰이므로 영문 소문자, 숫자, 하이픈만 쓰세요.
slug_taken: {en: A page with this name exists already. Rename the folder., ko: 같은 이름의 페이지가 이미 있습니다. 폴더 이름을 바꾸세요.}
name_taken: {en: "The name {name} is taken by {by}. Choose another.", ko: "{name} 이름은 {by}에서 이미 쓰고 있습니다. 다른 이름을 쓰세요."}
unreadable: {en: "{detail}.", ko: "읽을 수 없습니다: {detail}."}
not_utf8: {en: Save this file as UTF-8., ko: 이 파일을 UTF-8로 저장하세요.}
too_large: {en: "A file may hold 1 MB and 100,000 values.", ko: "파일은 1MB, 값 100,000개까지만 담을 수 있습니다."}
not_yaml: {en: "This is not valid YAML: {detail}", ko: "올바른 YAML이 아닙니다: {detail}"}
repeated_key: {en: "Line {line} repeats the name {name}.", ko: "{line}번째 줄에 {name} 이름이 다시 나옵니다."}
unknown_key: {en: "There is no key {place}{hint}.", ko: "알 수 없는 키입니다: {place}{hint}."}
bad_value: {en: "{place}: {detail}.", ko: "{place} 값이 올바르지 않습니다: {detail}."}
no_replies: {en: "{place} needs at least one entry under replies.", ko: "{place}의 replies에는 응답이 하나 이상 있어야 합니다."}
one_right: {en: "The question {name} needs exactly one choice with right: true.", ko: "{name} 질문에는 right: true인 선택지가 하나만 있어야 합니다."}
raised: {en: "{detail}", ko: "오류가 났습니다: {detail}"}
unknown_name: {en: "{name} is not known here{hint}.", ko: "여기서 쓸 수 없는 이름입니다: {name}{hint}."}
name_count: {en: "A {kind} block takes from {least} to {most} names.", ko: "{kind} 블록에는 이름을 {least}개에서 {most}개까지 씁니다."}
not_once: {en: "The block for {name} must stand once, not {count} times.", ko: "{name} 블록은 한 번만 나와야 하는데 {count}번 나옵니다."}
no_exercise: {en: "It has an exercise block, but the lesson has no exercise folder.", ko: exercise 블록이 있지만 레슨에 exercise 폴더가 없습니다.}
no_run: {en: "The prediction {name} must be followed by a run block.", ko: "{name} 예측 뒤에는 run 블록이 와야 합니다."}
