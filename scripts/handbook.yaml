# The text of data/*/notes/handbook.md. The rota makes it long enough to be cut.
en:
  staff: [Mina, Daniel, Sora, Omar, Elena, Jun, Priya]
  shift: "- {day}: {0} opens, {1} packs, {2} answers the phone"
  text: |
    # Shop handbook

    ## Opening

    The warehouse opens at 08:30. Whoever opens turns off the alarm, starts the label printer and reads the overnight messages.

    ## Packing

    Pack the oldest order first. Check the product and the quantity against the slip, and weigh the parcel before you print its label. Monitors and lamps need a double box. The courier collects at 16:30.

    ## On the phone

    Ask for the order ID and look it up before you say anything about a delivery. Never guess a date. If you promise to call back, put the day in the team calendar.

    ## Returns

    Open each returned parcel on the day it arrives and photograph any damage. Unused products go back on the shelf; the rest go to bay 7.

    ## Rota

    {rota}

    ## Closing

    Whoever leaves last locks the loading door and sets the alarm. The yearly stock count is on 2026-07-03.
ko:
  staff: [민아, 도윤, 소라, 태호, 은서, 준우, 지수]
  shift: "- {day}: 문 열기 담당 {0}, 포장 담당 {1}, 전화 응대 담당 {2}"
  text: |
    # 매장 업무 안내서

    ## 문 열기

    창고는 08:30에 엽니다. 문을 여는 사람은 경보를 끄고 송장 프린터를 켠 뒤 밤사이 온 메시지를 확인합니다.

    ## 포장

    먼저 들어온 주문부터 포장합니다. 상품과 수량을 주문서와 맞춰 보고, 송장을 뽑기 전에 무게를 잽니다. 모니터와 조명은 상자를 두 겹으로 씁니다. 택배 기사는 16:30에 옵니다.

    ## 전화 응대

    배송을 안내하기 전에 주문 번호를 물어 조회합니다. 날짜를 짐작해서 말하지 않습니다. 다시 연락하기로 했다면 그 날짜를 팀 캘린더에 적습니다.

    ## 반품

    반품된 상자는 도착한 날 열어 보고 파손된 곳을 사진으로 남깁니다. 사용하지 않은 상품은 선반에 다시 놓고 나머지는 7번 구역으로 보냅니다.

    ## 당번표

    {rota}

    ## 문 닫기

    마지막에 나가는 사람이 하역장 문을 잠그고 경보를 켭니다. 연례 재고 조사는 2026-07-03에 합니다.
