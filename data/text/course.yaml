left_out: {en: "Left out of the course. {problem}", ko: "코스에서 제외했습니다. {problem}"}
added: {en: "Lessons added from {path}: {count}", ko: "{path}에서 레슨 {count}개를 추가했습니다"}
claims_hold: {en: "{name} ({language}): its run shows what it expects.", ko: "{name} ({language}): 실행 결과가 expect와 같습니다."}
claim_paused:
  en: "{file}: {name} ({language}): the run waits for approval. If the tool changes nothing, put @safe on it; otherwise add decisions: [approve] to expect."
  ko: "{file}: {name} ({language}): 실행이 승인을 기다립니다. 아무것도 바꾸지 않는 도구라면 @safe를 붙이고, 아니라면 expect에 decisions: [approve]를 추가하세요."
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

# Any file
unreadable: {en: "{detail}.", ko: "읽을 수 없습니다: {detail}."}
no_file: {en: This file is missing. Add it., ko: 이 파일이 없습니다. 파일을 만드세요.}
misnamed: {en: "This file is missing. If {name} is meant, rename it.", ko: "이 파일이 없습니다. {name} 파일을 뜻했다면 이름을 바꾸세요."}
not_utf8: {en: Save this file as UTF-8., ko: 이 파일을 UTF-8로 저장하세요.}
too_large:
  en: A file may hold 1 MB and 100,000 values, 50 levels deep.
  ko: 파일은 1MB, 값 100,000개, 깊이 50단계까지만 담을 수 있습니다.
raised: {en: "{detail}", ko: "오류가 났습니다: {detail}"}
repeated_key: {en: "{name} is given twice. Rename or delete one.", ko: "{name} 항목이 두 번 나옵니다. 하나는 이름을 바꾸거나 지우세요."}
mistyped: {en: "{name} is not known here. Did you mean {close}?", ko: "여기서 쓸 수 없는 이름입니다: {name}. 혹시 {close}인가요?"}
unknown_name: {en: "{name} is not known here. Choose from: {known}.", ko: "여기서 쓸 수 없는 이름입니다: {name}. 쓸 수 있는 이름: {known}."}
unknown_scenario: {en: "There is no scenario {name}. Add it to scenarios.yaml.", ko: "{name} 시나리오가 없습니다. scenarios.yaml에 추가하세요."}
unknown_question: {en: "There is no question {name}. Add it to lesson.yaml.", ko: "{name} 질문이 없습니다. lesson.yaml에 추가하세요."}
unknown_tool:
  en: "There is no tool {name}. Write it under @tool in tools/, or in example.py and name it as example.NAME."
  ko: "{name} 도구가 없습니다. tools/ 폴더에 @tool을 붙여 작성하거나, example.py에 작성하고 example.이름으로 부르세요."
not_a_tool: {en: "{name} is not a tool. Write @tool above it.", ko: "도구가 아닙니다: {name}. 함수 위에 @tool을 쓰세요."}

# YAML
not_yaml:
  en: >-
    This is not valid YAML ({detail}). Put a text in quotes if it holds a colon or begins with a sign.
    Then check the indentation, the space after each key's colon, and that quotes and brackets are closed.
  ko: >-
    올바른 YAML이 아닙니다({detail}). 콜론이 들어 있거나 기호로 시작하는 글은 따옴표로 감싸세요.
    들여쓰기, 키의 콜론 뒤 공백, 따옴표와 괄호를 닫았는지도 확인하세요.
odd_space:
  en: This line has a tab, or a no-break or wide space. Indent with plain spaces, and put one after each key's colon.
  ko: 이 줄에 탭이나 줄바꿈 없는 공백, 전각 공백이 있습니다. 들여쓰기와 키의 콜론 뒤에는 보통 공백을 쓰세요.
control_character: {en: This line holds an invisible control character. Type it again., ko: 보이지 않는 제어 문자가 있습니다. 이 줄을 다시 입력하세요.}
needs_quotes:
  en: "YAML cannot read “{text}” here. Put the whole text in quotes, or, if it is a key, a colon and a space after it."
  ko: "YAML이 “{text}” 부분을 읽지 못합니다. 글이라면 전체를 따옴표로 감싸고, 키라면 뒤에 콜론과 공백을 쓰세요."
cut_at_comma:
  en: 'Between braces a comma ends a text, so “{text}” is cut off. Put the whole text in straight quotes, as in why: "No, it asks".'
  ko: '중괄호 안에서는 쉼표에서 글이 끝나므로 “{text}” 부분이 잘립니다. why: "아니요, 요청만 합니다"처럼 글 전체를 곧은 따옴표로 감싸세요.'
cut_at_hash:
  en: "A # begins a comment, so “{text}” would be cut there. Put the text in quotes, or a space after the # of a comment."
  ko: "“{text}”에서 # 뒤는 주석이 되어 잘립니다. 글을 따옴표로 감싸세요. 주석이라면 # 뒤에 공백을 넣으세요."
other_keys: {en: "There is no key {place}. Use one of: {keys}.", ko: "알 수 없는 키입니다: {place}. 쓸 수 있는 키: {keys}."}
unknown_key:
  en: "There is no key {place}. Check its spelling and its indentation."
  ko: "알 수 없는 키입니다: {place}. 철자와 들여쓰기를 확인하세요."
missing_key: {en: "{place} lacks the key {name}. Add it.", ko: "{place}에 {name} 키가 없습니다. 추가하세요."}
no_value:
  en: "{place} has no value. Give it one, indent what belongs to it, or delete the line."
  ko: "{place}에 값이 없습니다. 값을 쓰거나, 딸린 줄을 들여쓰거나, 이 줄을 지우세요."
wants_text:
  en: "{place} must be one text, or one each for en and ko. Put it in quotes if it holds a colon or begins with a bracket."
  ko: "{place}에는 글 하나를 쓰거나 en과 ko에 하나씩 씁니다. 콜론이 들어 있거나 괄호로 시작하면 따옴표로 감싸세요."
wants_name:
  en: "{place}: a name begins with a Latin letter or a digit, and has up to 60 letters, digits and hyphens."
  ko: "{place}: 이름은 영문자나 숫자로 시작하고, 글자와 숫자와 하이픈만 60자까지 씁니다."
wants_list:
  en: "{place} must be a list. Write [one, two], or begin each entry with a hyphen and a space."
  ko: "{place}에는 목록을 씁니다. [하나, 둘]처럼 쓰거나 항목마다 하이픈과 공백으로 시작하세요."
wants_keys:
  en: "{place} must hold entries of the form key: value, indented under it, with no hyphen before them."
  ko: "{place} 아래에는 '키: 값' 꼴의 항목을 하이픈 없이 들여써야 합니다."
wants_number: {en: "{place} must be a number, such as 5, with no unit.", ko: "{place}에는 5처럼 단위 없이 숫자만 쓰세요."}
wants_true_or_false: {en: "{place} must be true or false.", ko: "{place}에는 true나 false를 쓰세요."}
wants_more: {en: "{place} needs {least} or more entries.", ko: "{place}에는 항목이 {least}개 이상 있어야 합니다."}
bad_value: {en: "{place}: {detail}.", ko: "{place} 값이 올바르지 않습니다: {detail}."}
no_replies: {en: This question needs at least one entry under replies., ko: 이 질문의 replies에는 응답이 하나 이상 있어야 합니다.}
one_right: {en: "The question {name} needs exactly one choice with right: true.", ko: "{name} 질문에는 right: true인 선택지가 하나만 있어야 합니다."}
run_not_python:
  en: "run must be Python that ends in an expression, such as double(2)."
  ko: "run에는 double(2)처럼 식으로 끝나는 Python 코드를 쓰세요."
expect_not_python:
  en: "expect is read as Python, and {text} is no Python value, as 4 and True are. A text needs quotes of its own, as in expect: '\"{text}\"'"
  ko: "expect는 Python으로 읽는데 {text} 부분은 4나 True 같은 Python 값이 아닙니다. 글이라면 따옴표를 한 겹 더 쓰세요. 예: expect: '\"{text}\"'"
misfit: {en: "The arguments do not fit {name}: {detail}.", ko: "인자가 {name} 도구에 맞지 않습니다: {detail}."}
if_meant:
  en: "{problem} If the model is meant to get this wrong, give the call's outcome under expect: outcomes."
  ko: "{problem} 모델이 일부러 틀리게 한 것이라면 expect의 outcomes에 이 호출의 결과를 적으세요."

# Blocks
no_text: {en: This file is empty. Write the lesson here., ko: 파일이 비어 있습니다. 여기에 레슨을 쓰세요.}
stray_end: {en: "This line closes an aside, but none is open. Delete it: no other block needs an end.", ko: 열려 있는 aside가 없습니다. 다른 블록은 닫지 않아도 되니 이 줄을 지우세요.}
open_aside: {en: "This aside is never closed. Add a line ::: end after its text.", ko: "aside가 닫히지 않았습니다. 내용 뒤에 ::: end 줄을 넣으세요."}
inside_aside:
  en: "An aside holds only text, code, call and scores, so ::: {kind} cannot stand here. Close the aside of line {line} with ::: end first."
  ko: "aside 안에는 글, code, call, scores만 올 수 있어서 ::: {kind} 블록은 쓸 수 없습니다. {line}번째 줄의 aside를 먼저 ::: end로 닫으세요."
no_title: {en: "An aside needs a title on its line, as in ::: aside More.", ko: "::: aside 더 보기처럼 같은 줄에 제목을 쓰세요."}
open_fence: {en: "This code is never closed, and hides the blocks after it. Add a line {fence}", ko: "코드가 닫히지 않아 뒤의 블록이 가려집니다. 닫는 줄을 넣으세요: {fence}"}
prose_in_block: {en: "Write text on a line of its own, with no ::: before it.", ko: "글은 ::: 없이 따로 한 줄에 쓰세요."}
name_count:
  en: 'Write this block as “::: {usage}”. Text goes on a line of its own, and an option with spaces as item="desk lamp".'
  ko: '이 블록은 ::: {usage} 꼴로 쓰세요. 글은 따로 한 줄에 쓰고, 공백이 든 옵션은 item="desk lamp"처럼 씁니다.'
repeated_block: {en: "Line {line} already has this block. Delete one of the two.", ko: "{line}번째 줄에 같은 블록이 이미 있습니다. 하나를 지우세요."}
no_block: {en: "Nobody could complete this lesson. Add a line ::: {block} to {file}.", ko: "이대로는 레슨을 완료할 수 없습니다. {file}에 ::: {block} 줄을 넣으세요."}
no_exercise: {en: "The lesson has no exercise folder. Add one, or delete this block.", ko: 레슨에 exercise 폴더가 없습니다. 폴더를 만들거나 이 블록을 지우세요.}
no_run:
  en: "The prediction {name} must be followed by a run block. Add one, or write ::: check {name}."
  ko: "{name} 예측 뒤에는 run 블록이 와야 합니다. run 블록을 넣거나 ::: check {name} 블록으로 바꾸세요."
not_one_call: {en: "{name} must begin with a reply that has one call, and go on to another reply.", ko: "{name} 시나리오는 호출이 하나인 응답으로 시작하고 다음 응답이 이어져야 합니다."}
