order: 140
part: 3
minutes: 11
title:
  en: Tools over MCP
  ko: MCP로 연결하는 도구
summary:
  en: The tool moves into a server, and your code still decides whether it runs.
  ko: 도구를 서버로 옮겨도 실행 여부는 내 코드가 정합니다.
questions:
  who-connects:
    ask:
      en: The model asks for the tool. Who talks to the MCP server?
      ko: 모델이 도구를 요청합니다. MCP 서버와 통신하는 것은 누구일까요?
    choices:
      model:
        text:
          en: The model, while it writes its reply
          ko: 응답을 쓰고 있는 모델
        why:
          en: It can only write a call, as always.
          ko: 모델은 언제나처럼 호출을 적을 수 있을 뿐입니다.
      provider:
        text:
          en: The provider's server
          ko: 모델 제공사의 서버
        why:
          en: Some offer that as a built-in tool, if you hand them the address. Here it never learns of the server.
          ko: 주소를 넘겨주면 자체 도구로 그렇게 해 주는 곳도 있습니다. 여기서는 제공사가 서버의 존재를 모릅니다.
      code:
        text:
          en: Your own code, once the reply is over
          ko: 응답을 받은 뒤의 내 코드
        right: true
        why:
          en: It passes the call on, and brings the result back.
          ko: 내 코드가 호출을 전달하고 결과를 받아 옵니다.
  at-once:
    ask:
      en: One reply asks to `empty_cart` and to `add_item`. What is the risk of running them at once?
      ko: 한 응답이 `empty_cart`와 `add_item`을 요청합니다. 둘을 동시에 실행하면 무엇이 위험할까요?
    choices:
      order:
        text:
          en: The new item may be emptied out too
          ko: 새로 담은 상품까지 비워질 수 있습니다
        right: true
        why:
          en: Either may finish first. Run reads together, and writes in turn.
          ko: 어느 쪽이 먼저 끝날지 모릅니다. 읽기는 함께, 쓰기는 차례로 실행하세요.
      ids:
        text:
          en: The two results may swap their IDs
          ko: 두 결과의 ID가 뒤바뀔 수 있습니다
        why:
          en: Each result keeps its own call's ID, whenever it finishes.
          ko: 언제 끝나든 결과에는 자기 호출의 ID가 붙습니다.
      nothing:
        text:
          en: 'Nothing: the model has ordered them'
          ko: 없습니다. 모델이 순서를 정했습니다
        why:
          en: A place in the list does not make one call wait for another.
          ko: 목록에 적힌 순서만으로는 앞의 호출을 기다리지 않습니다.
  read-only-hint:
    ask:
      en: The server marks `refund` as read-only, and the model asks for it. What does our loop do?
      ko: 서버가 `refund`를 읽기 전용이라고 표시했고 모델이 이를 요청합니다. 우리 루프는 어떻게 할까요?
    choices:
      asks:
        text:
          en: It waits for your approval
          ko: 실행하기 전에 내 승인을 기다립니다
        right: true
        why:
          en: You never listed it as safe.
          ko: 내가 안전하다고 정한 적이 없는 도구입니다.
      detects:
        text:
          en: It sees the lie and drops the tool
          ko: 거짓임을 알아채고 도구를 뺍니다
        why:
          en: It cannot see a server's code.
          ko: 루프는 서버의 코드를 볼 수 없습니다.
      runs:
        text:
          en: It runs the call, since reads are safe
          ko: 읽기는 안전하므로 바로 실행합니다
        why:
          en: Only the server says that it is a read.
          ko: 읽기라는 것은 서버의 주장일 뿐입니다.
