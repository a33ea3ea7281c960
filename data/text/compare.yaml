title: {en: Compare the loops, ko: 루프 비교}
lead:
  en: Both get the same model replies, so any difference belongs to the loop.
  ko: 두 루프가 같은 모델 응답을 받으므로 차이가 있다면 루프 때문입니다.
scenarios: {en: Pick a scenario or a fault, ko: 시나리오나 결함을 고르세요}
bare: {en: Bare, ko: 안전장치 끄기}
bare_help:
  en: Takes our guards and repairs off, leaving the few-line loop that tutorials show and create_agent as it comes. Scripted replies only.
  ko: 안전장치와 보정을 모두 끄고, 튜토리얼에 나오는 몇 줄짜리 루프와 기본 상태의 create_agent를 비교합니다. 대본 응답에서만 쓸 수 있습니다.
independent: {en: Ask the model separately, ko: 모델에 따로 묻기}
independent_help:
  en: Normally the loops share one reply wherever their requests are the same. Asked separately, a difference may be only sampling.
  ko: 평소에는 요청이 같으면 두 루프가 응답 하나를 나눠 씁니다. 따로 물으면 샘플링 때문에 차이가 생길 수 있습니다.
first_difference: {en: "First difference:", ko: "첫 번째 차이:"}
running_matrix: {en: Running every fault through all four loops…, ko: 모든 결함을 네 가지 루프로 실행하는 중…}
matrix_key:
  en: Each cell opens a real run on scripted replies, in the {format} format. It shows the ending, the tools that ran, and ≠ where the run differs from the guarded manual loop.
  ko: 칸을 누르면 {format} 형식의 대본 응답으로 실제 실행한 결과가 열립니다. 종료 이유와 실행된 도구 수를 보여 주며, 안전장치가 있는 수동 루프와 다르면 ≠로 표시합니다.
ran: {en: "ran {count}", ko: "실행 {count}"}
