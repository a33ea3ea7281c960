# A form's hints for the sample tools' arguments. The model is sent the English in both languages.
keywords: {en: "A few keywords", ko: "검색어 몇 개"}
expression: {en: "Such as orders.groupby(\"city\")[\"total\"].sum()", ko: "예: orders.groupby(\"city\")[\"total\"].sum()"}
town: {en: "The town's name", ko: "지역 이름"}
days: {en: "Calendar days from today", ko: "오늘부터 며칠 뒤"}
file: {en: "Such as sprint.md", ko: "예: sprint.md"}
night: {en: "The night, as YYYY-MM-DD", ko: "숙박일(YYYY-MM-DD)"}
key: {en: "Names this booking. Send the same key on a retry", ko: "예약 키. 재시도할 때도 같은 키"}
order: {en: "Such as ORD-1001", ko: "예: ORD-1001"}
product: {en: "Such as desk lamp", ko: "예: 책상 조명"}
most: {en: "Most entries to return", ko: "최대 결과 수"}
weight: {en: "In kg", ko: "단위는 kg"}
choose: {en: Choose one, ko: 하나 고르기}
