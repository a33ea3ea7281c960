# The text of data/*/policy.pdf: one page per section. Clauses line up across the languages.
en:
  Returns and refunds:
    - Return period. You can return an unused product within 30 days of delivery.
    - Return postage. Sending a product back costs $5, or nothing if it arrived damaged or was the wrong item.
    - Refunds. We refund the original payment method within 5 working days of receiving the parcel.
    - Exchanges. You can exchange a product once for another colour or size, free of charge.
    - Exceptions. Engraved pens and assembled furniture cannot be returned unless they are faulty.
  Delivery:
    - Shipping fee. Shipping is free for orders of $50 or more. Smaller orders cost $3 to ship.
    - Delivery time. Most parcels arrive in 2 to 5 working days. Islands take 2 days longer.
    - Cancellation. You can cancel an order or change its address while it is still being prepared.
    - Late or lost parcels. If tracking has not changed for 7 days, we send a replacement.
  Warranty:
    - Warranty cover. The warranty covers manufacturing faults for 6 to 60 months, depending on the product.
    - Exclusions. Drops, spilled liquids and normal wear are not covered by the warranty.
    - Repairs. A repair takes up to 10 working days. Quote your order ID when you ask for one.
  Privacy:
    - Personal data. We keep your name, address and purchase records for 5 years.
    - Deletion. Ask us to delete your account and we do so within 14 days.
    - Marketing. We send advertising only with your consent. Every message has a link to unsubscribe.
ko:
  반품과 환불:
    - 반품 기간. 사용하지 않은 상품은 받은 날부터 30일 안에 반품할 수 있습니다.
    - 반송 비용. 반품 비용은 5,000원입니다. 파손되었거나 다른 상품이 왔다면 무료입니다.
    - 환불. 상품을 돌려받은 뒤 영업일 기준 5일 안에 원래 결제 수단으로 환불합니다.
    - 교환. 다른 색상이나 크기로 한 번 무료로 교환할 수 있습니다.
    - 예외. 각인한 펜과 조립한 가구는 불량이 아니면 반품할 수 없습니다.
  배송:
    - 배송비. 50,000원 이상 주문하면 무료 배송입니다. 그보다 적으면 배송비는 3,000원입니다.
    - 배송 기간. 대부분 영업일 기준 2일에서 5일 안에 도착합니다. 섬 지역은 2일이 더 걸립니다.
    - 취소. 상품 준비 중에는 주문을 취소하거나 주소를 변경할 수 있습니다.
    - 지연과 분실. 배송 조회 내용이 7일 동안 바뀌지 않으면 새 상품을 보내 드립니다.
  보증:
    - 보증 범위. 제조 결함은 상품에 따라 6개월에서 60개월까지 보증합니다.
    - 보증 제외. 낙하, 침수, 자연스러운 마모는 보증하지 않습니다.
    - 수리. 수리에는 영업일 기준 최대 10일이 걸립니다. 신청할 때 주문 번호를 알려 주세요.
  개인정보:
    - 개인정보 보관. 이름, 주소, 구매 기록은 5년 동안 보관합니다.
    - 삭제. 계정 삭제를 요청하면 14일 안에 처리합니다.
    - 마케팅. 광고는 동의한 고객에게만 보냅니다. 모든 메시지에 수신 거부 링크가 있습니다.
