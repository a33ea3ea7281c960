home: {en: Toolcall Lab, ko: Toolcall Lab}
part_1: {en: "Part 1: The loop", ko: "1부: 루프"}
part_2: {en: "Part 2: Making it dependable", ko: "2부: 믿고 쓸 수 있게"}
part_3: {en: "Part 3: Your own agent", ko: "3부: 내 에이전트"}
part: {en: "Part {number}", ko: "{number}부"}
lab: {en: Lab, ko: 실험실}
set_up: {en: Set-up, ko: 설정}
compare: {en: Compare the loops, ko: 루프 비교}
playground: {en: Playground, ko: 플레이그라운드}
evaluate: {en: Evaluate, ko: 평가}
watch: {en: Watch your agent, ko: 내 에이전트 관찰}
glossary: {en: Glossary, ko: 용어집}
model: {en: Model, ko: 모델}
classroom: {en: Class, ko: 수업}

language: {en: Language, ko: 언어}
display: {en: Display, ko: 화면}
presenter: {en: Presenter mode, ko: 발표 모드}
pace: {en: Pace of scripted replies, ko: 대본 재생 속도}
pace_slow: {en: Slow, ko: 느리게}
pace_normal: {en: Normal, ko: 보통}
pace_instant: {en: Instant, ko: 즉시}
error:
  en: Something went wrong on this page. Your saved work is safe. Reload the page; the details are in toolcall-lab.log, in the app's data folder.
  ko: 이 페이지에서 문제가 생겼습니다. 저장된 내용은 안전합니다. 페이지를 새로 고치세요. 자세한 내용은 앱 데이터 폴더의 toolcall-lab.log에 있습니다.
not_saved:
  en: You can go on. Your work is kept in memory and saved as soon as that is possible, unless the app stops first.
  ko: 계속 진행하세요. 진도는 메모리에 두었다가 가능해지는 대로 저장합니다. 그 전에 앱이 꺼지면 사라집니다.

motto_model: {en: The model only asks., ko: 모델은 요청만 합니다.}
motto_code: {en: Your code runs the tool., ko: 도구는 내 코드가 실행합니다.}
lead:
  en: Watch every message of a tool call, then build the loop yourself. No key and no sign-up.
  ko: 도구 호출에서 오가는 메시지를 하나씩 살펴보고 루프를 직접 만들어 보세요. 키도 가입도 필요 없습니다.
run: {en: Run, ko: 실행}
step: {en: Step, ko: 한 단계씩}
play: {en: Play the model, ko: 모델 역할 하기}
run_live: {en: "Run on {model}", ko: "{model} 모델로 실행"}
loop: {en: Loop, ko: 루프}
own_question: {en: Ask a question of your own, ko: 직접 질문해 보세요}
goes_to_model:
  en: "Your question goes to {model}, with every sample tool."
  ko: "질문은 모든 예제 도구와 함께 {model} 모델로 전달됩니다."
goes_to_you:
  en: No model is set up, so you will play it. Set-up › Model adds a real one.
  ko: 설정된 모델이 없어 직접 모델 역할을 합니다. 실제 모델은 설정 › 모델에서 연결합니다.

begin: {en: "Start with lesson {number}: {title}", ko: "레슨 {number}부터 시작하기: {title}"}
continue: {en: "Continue with lesson {number}: {title}", ko: "레슨 {number} 이어서 하기: {title}"}
done: {en: "{done} of {total} lessons completed", ko: "레슨 {total}개 중 {done}개 완료"}
minutes: {en: "{minutes} min", ko: "{minutes}분"}
exercise_passed: {en: exercise passed, ko: 실습 통과}
hosted_at: {en: "The course is at {url}", ko: "과정 주소: {url}"}
owner_link:
  en: "Owner's link: {link}\nKeep it to yourself: it opens this computer's keys, tools and Watch page, until the next start."
  ko: "소유자 링크: {link}\n혼자만 쓰세요. 다시 시작할 때까지 이 컴퓨터의 키, 도구, 관찰 페이지를 열 수 있는 링크입니다."
owner_link_old:
  en: This is not the current owner's link. The terminal prints a new one at each start.
  ko: 현재 유효한 소유자 링크가 아닙니다. 앱을 시작할 때마다 터미널에 새 링크가 나옵니다.
reset: {en: Reset my progress, ko: 진도 초기화}
reset_warning:
  en: This deletes your answers, your code and your completed lessons. It cannot be undone.
  ko: 답안, 작성한 코드, 완료한 레슨 기록을 모두 지웁니다. 되돌릴 수 없습니다.
reset_keeps_votes: {en: Your votes on questions that the class is holding stay., ko: 수업에서 진행 중인 투표에 낸 답은 남습니다.}
reset_confirm: {en: Delete my progress, ko: 진도 지우기}
