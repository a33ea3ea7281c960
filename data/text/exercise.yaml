# The editor
editor_label: {en: Your Python code, ko: 내 Python 코드}
editor_keys:
  en: "Ctrl+Enter: {action} · Esc, then Tab: leave the editor"
  ko: "Ctrl+Enter: {action} · Esc 다음 Tab: 편집기 나가기"
editor_full:
  en: That was not added. The editor holds up to {limit} characters.
  ko: 입력하지 못했습니다. 편집기에는 {limit}자까지 쓸 수 있습니다.

# The exercise
check: {en: Check, ko: 채점}
next_hint: {en: "Hint ({number}/{total})", ko: "힌트 ({number}/{total})"}
hint: {en: "**Hint {number}.** {hint}", ko: "**힌트 {number}** · {hint}"}
start_over: {en: Start over, ko: 처음부터}
start_over_help:
  en: Puts the starting code back. Ctrl+Z in the editor undoes this.
  ko: 시작 코드로 되돌립니다. 편집기에서 Ctrl+Z를 누르면 취소됩니다.
solution: {en: One way to solve it, ko: 모범 답안}
edited_since:
  en: You have changed the code since this check.
  ko: 채점한 뒤에 코드가 바뀌었습니다.

# Verdicts
verdict_passed:
  en: Correct. All {total} cases pass.
  ko: 정답입니다. 테스트 {total}개를 모두 통과했습니다.
verdict_wrong:
  en: Not yet. Case {number} of {total} fails.
  ko: 아직 아닙니다. 테스트 {total}개 중 {number}번째에서 실패했습니다.
verdict_error:
  en: The code has an error, so no case ran.
  ko: 코드에 오류가 있어 테스트를 실행하지 못했습니다.
verdict_limit:
  en: The code was stopped at a limit.
  ko: 한도를 넘어 실행을 멈췄습니다.
verdict_unsupported:
  en: Not graded. Your code may be right, but the sandbox cannot run it.
  ko: 채점하지 못했습니다. 맞는 코드일 수도 있지만 샌드박스에서는 실행할 수 없습니다.
use_check:
  en: To grade it in real Python, save it as `mine.py` and run `toolcall-lab check {slug} mine.py`.
  ko: 실제 파이썬으로 채점하려면 `mine.py`로 저장하고 `toolcall-lab check {slug} mine.py`를 실행하세요.
none_in:
  en: "There is no exercise {slug} to check. Choose from: {slugs}. The final project is checked by its drill."
  ko: "{slug} 실습은 없습니다. 다음 중에서 고르세요: {slugs}. 최종 프로젝트는 드릴로 확인합니다."
not_utf8: {en: "{path}: Python cannot read this file as text. Save it as UTF-8.", ko: "{path}: 파이썬이 읽을 수 없는 파일입니다. UTF-8로 저장하세요."}
verdict_busy:
  en: Not graded yet.
  ko: 아직 채점하지 못했습니다.
ran: {en: The case ran, ko: 실행한 코드}
expected: {en: Expected, ko: 기대한 결과}
happened: {en: What happened, ko: 실제 결과}
printed: {en: Your code printed, ko: 출력한 내용}

# Problems in a learner's code. These are shown as plain text.
at_line: {en: "Line {line}: {words}", ko: "{line}번째 줄: {words}"}
syntax:
  en: "Python cannot read this code: {detail}"
  ko: "문법 오류입니다: {detail}"
raised:
  en: "The code raised {error}: {message}"
  ko: "예외가 발생했습니다. {error}: {message}"
too_long:
  en: The code is longer than {limit} characters.
  ko: 코드가 {limit}자를 넘습니다.
too_deep:
  en: An expression is too long or too deeply nested. Split it into steps.
  ko: 식이 너무 길거나 깊게 중첩되어 있습니다. 여러 단계로 나누세요.
too_slow:
  en: The code ran for more than {limit} seconds. Look for a loop that never ends.
  ko: 실행 시간이 {limit}초를 넘었습니다. 끝나지 않는 루프가 있는지 살펴보세요.
too_sleepy:
  en: The code may sleep for at most {limit} s in total.
  ko: sleep은 모두 합쳐 {limit}초까지만 쓸 수 있습니다.
too_loud:
  en: The code printed more than {limit} bytes. Look for a print inside a loop that never ends.
  ko: 출력이 {limit}바이트를 넘었습니다. 끝나지 않는 루프 안에 print가 있는지 살펴보세요.
too_big:
  en: The code used more than {limit} MB of memory. Look for a list or a string that keeps growing.
  ko: 메모리 사용량이 {limit}MB를 넘었습니다. 계속 커지는 리스트나 문자열이 있는지 살펴보세요.
too_recursive:
  en: Calls are nested more than {limit} deep. Look for a function that keeps calling itself.
  ko: 함수 호출이 {limit}단계보다 깊어졌습니다. 자기 자신을 계속 호출하는 함수가 있는지 살펴보세요.
too_many_host_calls:
  en: The code reached outside the sandbox more than {limit} times, for example by sleeping in a loop.
  ko: 샌드박스 밖으로 보낸 요청이 {limit}번을 넘었습니다. 루프 안에서 sleep을 반복하는지 살펴보세요.
too_talkative:
  en: The loop sent the model more than {limit} characters in all. Look for a message that keeps growing.
  ko: 루프가 모델에 보낸 글자가 모두 {limit}자를 넘었습니다. 계속 커지는 메시지가 있는지 살펴보세요.
no_bound_call:
  en: ask must bind lookup_order_status to the model, leave the model free to call it, and invoke the model.
  ko: ask는 lookup_order_status를 모델에 바인딩하고, 그 도구를 호출할 수 있는 상태로 모델을 호출해야 합니다.
never_answers:
  en: Even with no fault, the loop never lets the model answer. Return when a reply holds no call.
  ko: 결함이 없는데도 모델의 답변으로 끝나지 않습니다. 응답에 호출이 없으면 반환하세요.
tool_not_run:
  en: The model asked for a good call, and the tool never ran. The model only asks; your code runs the tool.
  ko: 모델이 올바른 호출을 요청했는데 도구가 실행되지 않았습니다. 모델은 요청만 하고 도구는 내 코드가 실행합니다.
crashed:
  en: The sandbox stopped while running this code. Try smaller values.
  ko: 코드를 실행하던 중 샌드박스가 멈췄습니다. 더 작은 값으로 다시 해 보세요.
no_worker:
  en: Many people are running code right now. Your code is unchanged; try again in a moment.
  ko: 지금 코드를 실행하는 사람이 많습니다. 코드는 그대로 있으니 잠시 뒤에 다시 해 보세요.
sealed:
  en: Code in the sandbox cannot reach files or environment variables. Put the data in the code itself.
  ko: 샌드박스에서는 파일과 환경 변수에 접근할 수 없습니다. 필요한 데이터는 코드에 직접 적으세요.
lacks_import:
  en: >-
    The sandbox does not have this import ({detail}). It has the everyday parts of the standard library,
    with LangChain's messages and tools.
  ko: >-
    샌드박스에 없는 import입니다({detail}). 자주 쓰는 표준 모듈과
    LangChain의 메시지, 도구를 쓸 수 있습니다.
lacks_feature:
  en: The sandbox (Monty) runs only part of Python, and lacks this ({detail}). Write that step another way.
  ko: 샌드박스(Monty)는 Python의 일부만 실행하며 이 기능은 지원하지 않습니다({detail}). 이 부분을 다른 방법으로 써 보세요.
approximates:
  en: The sandbox runs this a little differently from Python ({detail}), so the failure may not be yours. Write it another way.
  ko: 샌드박스는 이 부분을 Python과 조금 다르게 실행하므로({detail}) 코드의 잘못이 아닐 수도 있습니다. 다른 방법으로 써 보세요.
cannot_call_out:
  en: The sandbox cannot call the model or a tool from here, such as inside a generator or a sort key. Use a for loop.
  ko: 샌드박스에서는 제너레이터나 정렬 키 같은 곳에서 모델과 도구를 호출할 수 없습니다. for 반복문을 쓰세요.
no_tool:
  en: There is no tool here. Put @tool on the line above your function.
  ko: 도구가 없습니다. 함수 바로 윗줄에 @tool을 붙이세요.
several_tools:
  en: Put @tool on one function only. The others can stay as plain functions.
  ko: "@tool은 함수 하나에만 붙이세요. 나머지는 일반 함수로 두면 됩니다."
no_docstring:
  en: >-
    A tool needs a docstring, """like this""", as the first line of its body. It becomes the description that
    the model reads. A # comment is never sent.
  ko: >-
    도구에는 독스트링이 필요합니다. 함수 본문 첫 줄에 """이렇게""" 적으세요. 독스트링이 모델이 읽는 설명이 되며,
    # 주석은 모델에 전달되지 않습니다.
bad_tool_name:
  en: Model servers refuse the tool name {name}. Use up to 64 English letters, digits, _ and -, starting with a letter.
  ko: "모델 서버가 받지 않는 도구 이름입니다: {name}. 영문자로 시작하고 영문자, 숫자, _, -만 써서 64자 이내로 지으세요."
bad_schema:
  en: "LangChain cannot make a schema from this function: {detail}"
  ko: "LangChain이 이 함수로 스키마를 만들지 못했습니다: {detail}"
unnamed_arguments:
  en: A model passes each argument by name, so list them one by one, without `*args`, `**kwargs` or `/`.
  ko: 모델은 인자를 이름으로 전달합니다. `*args`, `**kwargs`, `/` 없이 인자를 하나씩 적으세요.
unreadable_schema:
  en: >-
    The schema is read without running your code, and this part cannot be read that way: {detail}. Use str, int,
    float, bool, date, list, dict, Literal, Annotated and Field, with plain values.
  ko: >-
    스키마는 코드를 실행하지 않고 읽는데, 이 부분은 읽을 수 없습니다: {detail}. str, int, float, bool, date, list,
    dict, Literal, Annotated, Field를 쓰고 값은 직접 적으세요.
schema_too_big:
  en: The schema has too many parts, or a name in it refers to itself.
  ko: 스키마가 너무 복잡하거나, 자기 자신을 가리키는 이름이 있습니다.
editor_conflict: {en: A newer draft was saved in another window., ko: 다른 창에서 더 새로운 초안을 저장했습니다.}
editor_theirs: {en: Open that one, ko: 그 초안 열기}
editor_mine: {en: Keep this one, ko: 이 초안 유지}
