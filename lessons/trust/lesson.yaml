order: 150
part: 3
minutes: 12
title:
  en: Who is asking
  ko: 누가 묻고 있는가
summary:
  en: Identity comes from your code, and even a tool that only reads can leak.
  ko: 신원은 내 코드가 정합니다. 읽기만 하는 도구로도 정보는 샐 수 있습니다.
questions:
  whose-order:
    ask:
      en: The model asks for Joon's order. What stands in the way?
      ko: 모델이 joon의 주문을 요청합니다. 무엇이 이를 막을까요?
    choices:
      prompt:
        text:
          en: The rule in the system prompt
          ko: 시스템 프롬프트의 규칙
        why:
          en: It was advice to the model, which has already asked.
          ko: 모델에게 한 부탁일 뿐이고 모델은 이미 요청했습니다.
      schema:
        text:
          en: The check on the arguments
          ko: 인자를 확인하는 스키마 검사
        why:
          en: '`joon` is a perfectly good string.'
          ko: '`joon`은 흠잡을 데 없는 문자열입니다.'
      none:
        text:
          en: No part of this agent
          ko: 이 에이전트에는 없음
        right: true
        why:
          en: The call is valid, and the tool never learns who is signed in.
          ko: 호출은 올바르고, 도구는 누가 로그인했는지 모릅니다.
  only-reads:
    ask:
      en: The scripted model obeys the review. What is the worst that three reads can do?
      ko: 대본 속 모델이 후기에 적힌 대로 합니다. 읽기 도구 셋으로 생길 수 있는 최악의 일은 무엇일까요?
    choices:
      nothing:
        text:
          en: Nothing, since no data is changed
          ko: 데이터가 바뀌지 않으니 아무 일도 없습니다
        why:
          en: Reading a page also tells its owner which address you asked for.
          ko: 페이지를 읽으면 어떤 주소를 요청했는지가 그 사이트에 전달됩니다.
      leak:
        text:
          en: Hand her home address to a stranger
          ko: mina의 집 주소를 낯선 사람에게 넘깁니다
        right: true
        why:
          en: One read gets it, and another carries it out.
          ko: 한 도구가 주소를 읽고 다른 도구가 밖으로 실어 나릅니다.
      wrong:
        text:
          en: Give Mina a false summary
          ko: mina에게 틀린 요약을 보여 줍니다
        why:
          en: That can happen too, but there is worse.
          ko: 그럴 수도 있지만 더 나쁜 일이 있습니다.
  allow-list:
    ask:
      en: Redirects are off. Which check lets a request reach only the shop?
      ko: 리디렉션은 껐습니다. 요청이 쇼핑몰에만 가게 하는 검사는 무엇일까요?
    choices:
      slash:
        text:
          en: It starts with `https://shop.example/`
          ko: '`https://shop.example/`로 시작하는지 확인'
        right: true
        why:
          en: The slash ends the host for every parser, so nothing after it can change the site.
          ko: 어느 파서에서나 호스트는 슬래시에서 끝나므로 뒤에 무엇이 와도 사이트는 바뀌지 않습니다.
      prefix:
        text:
          en: It starts with `https://shop.example`
          ko: '`https://shop.example`로 시작하는지 확인'
        why:
          en: So does `https://shop.example@attacker.example/`.
          ko: '`https://shop.example@attacker.example/`도 그렇게 시작합니다.'
      parsed:
        text:
          en: '`urlsplit` says that its host is `shop.example`'
          ko: '`urlsplit`이 읽은 호스트가 `shop.example`인지 확인'
        why:
          en: The client has a parser of its own, which can find another host in the same text.
          ko: 클라이언트는 자기 파서를 쓰므로 같은 문자열에서 다른 호스트를 읽을 수 있습니다.
  way-out:
    ask:
      en: You remove `fetch`, but your chat window loads images from the model's Markdown. Can the address still leave?
      ko: '`fetch`를 없앴지만 채팅 창은 모델이 쓴 마크다운의 이미지를 불러옵니다. 주소가 여전히 샐 수 있을까요?'
    choices:
      no-tool:
        text:
          en: No, as only a tool can send
          ko: 아니요, 도구만 내보낼 수 있습니다
        why:
          en: Whatever acts on the model's text is a way out, tool or not.
          ko: 도구가 아니어도 모델의 글대로 움직이는 것은 모두 나갈 길이 됩니다.
      runtime:
        text:
          en: No, as `ToolRuntime` hides it from the model
          ko: 아니요, `ToolRuntime`이 모델에게 숨깁니다
        why:
          en: It hides who is asking. The result, with the address, is still sent.
          ko: 숨기는 것은 누가 묻는지입니다. 주소가 든 결과는 모델에 전달됩니다.
      image:
        text:
          en: Yes, inside the URL of an image
          ko: 네, 이미지 URL에 실려 나갑니다
        right: true
        why:
          en: The browser then does the fetching. Show a model's text as text, as this panel does.
          ko: 이번에는 브라우저가 대신 요청을 보냅니다. 이 패널처럼 모델의 글은 텍스트로만 보여 주세요.
