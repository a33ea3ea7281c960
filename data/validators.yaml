# What Pydantic and jsonschema say of a bad argument, as a pattern, and its Korean. The first that fits is used.

# Pydantic
Field required: 꼭 필요한 값입니다
Extra inputs are not permitted: 그런 인자는 없습니다
Input should be greater than or equal to (.+): "{} 이상이어야 합니다"
Input should be less than or equal to (.+): "{} 이하여야 합니다"
Input should be greater than (.+): "{}보다 커야 합니다"
Input should be less than (.+): "{}보다 작아야 합니다"
Input should be a multiple of (.+): "{}의 배수여야 합니다"
Input should be a finite number: 유한한 수여야 합니다
Input should be a valid integer.*: 정수여야 합니다
Input should be a valid number.*: 숫자여야 합니다
Input should be a valid string.*: 문자열이어야 합니다
Input should be a valid boolean.*: true 또는 false여야 합니다
Input should be a valid (?:list|tuple|set).*: 목록이어야 합니다
Input should be a valid dictionary.*: 객체여야 합니다
Input should be a valid datetime.*: 올바른 날짜와 시각이어야 합니다
Input should be a valid date.*: YYYY-MM-DD 형식의 올바른 날짜여야 합니다
Datetimes provided to dates should have zero time.*: 시각 없이 날짜만 보내야 합니다
Input should be (['"\d].*) or (.+): "다음 중 하나여야 합니다: {}, {}"
Input should be (['"\d].*): "이 값이어야 합니다: {}"
String should have at least (\d+) characters?: "{}자 이상이어야 합니다"
String should have at most (\d+) characters?: "{}자 이하여야 합니다"
String should match pattern (.+): "이 패턴에 맞아야 합니다: {}"
\w+ should have at least (\d+) items? after validation.*: 항목이 {}개 이상이어야 합니다
\w+ should have at most (\d+) items? after validation.*: 항목이 {}개 이하여야 합니다

# jsonschema
(.+) is a required property: "꼭 필요한 값입니다: {}"
.+ is not of type (.+): "이 타입이어야 합니다: {}"
.+ is not one of (.+): "다음 중 하나여야 합니다: {}"
.+ is less than the minimum of (.+): "{} 이상이어야 합니다"
.+ is greater than the maximum of (.+): "{} 이하여야 합니다"
.+ is less than or equal to the minimum of (.+): "{}보다 커야 합니다"
.+ is greater than or equal to the maximum of (.+): "{}보다 작아야 합니다"
.+ is not a multiple of (.+): "{}의 배수여야 합니다"
(?:'.*'|".*") does not match (['"].+): "이 패턴에 맞아야 합니다: {}"
(?:''|\[\]|\{\}) should be non-empty: 비어 있으면 안 됩니다
(?:['"\[].*['"\]]) is too short: 너무 짧습니다
(?:['"\[].*['"\]]) is too long: 너무 깁니다
.+ is not valid under any of the given schemas: 허용된 형태 중 어느 것에도 맞지 않습니다
