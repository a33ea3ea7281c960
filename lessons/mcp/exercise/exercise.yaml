title:
  en: Run the calls at the same time
  ko: 호출을 동시에 실행하기
task:
  en: |-
    These tools only read, and `run_calls` waits for each in turn. Change it:
    - Start all the calls at once, and return the results in the order of the calls.
    - If one raises, give it a `ToolMessage` with `status="error"`, and keep the others.
  ko: |-
    이 도구들은 읽기만 하는데 `run_calls`는 하나씩 차례로 기다립니다. 다음과 같이 고치세요.
    - 호출을 모두 한꺼번에 시작하고, 결과는 호출 순서대로 돌려줍니다.
    - 하나가 예외를 내면 그 호출에는 `status="error"`인 `ToolMessage`를 주고 나머지 결과는 살립니다.
hints:
- en: Move the work for one call into its own `async def`, and put the `try` there.
  ko: 호출 하나를 처리하는 부분을 별도의 `async def`로 빼고 `try`도 거기에 두세요.
- en: '`await asyncio.gather(*jobs)` runs them together, and keeps their order.'
  ko: '`await asyncio.gather(*jobs)`는 작업을 함께 실행하고 순서도 지켜 줍니다.'
