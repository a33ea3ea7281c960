"""Write the generated sample data: `python scripts/make_sample_data.py`."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
LAST_ORDER_DAY = date(2026, 3, 8)
STATUSES = {
    "delivered": "배송 완료",
    "in transit": "배송 중",
    "being prepared": "상품 준비 중",
    "cancelled": "주문 취소",
    "returned": "반품 완료",
}
CITIES = {
    "Seoul": "서울",
    "Busan": "부산",
    "Incheon": "인천",
    "Daegu": "대구",
    "Daejeon": "대전",
    "Gwangju": "광주",
}
# Lessons quote these three: (product row, quantity, status, days before the last order day).
FIRST_ORDERS = [(0, 1, "delivered", 6), (4, 2, "in transit", 3), (5, 1, "being prepared", 0)]


def draw_order(dice: random.Random, product_count: int) -> tuple[int, int, str, int]:
    age = dice.randrange(67)
    if age < 3:
        status = "being prepared"
    elif age < 8:
        status = "in transit"
    else:
        status = dice.choices(["delivered", "cancelled", "returned"], [17, 2, 1])[0]
    return dice.randrange(product_count), dice.choices([1, 2, 3, 5], [12, 5, 2, 1])[0], status, age


def write_orders(language: str, folder: Path) -> None:
    with (DATA / language / "products.csv").open(encoding="utf-8") as file:
        products = list(csv.DictReader(file))
    dice = random.Random(14)  # The same seed gives both languages the same orders.
    orders = FIRST_ORDERS + [draw_order(dice, len(products)) for _ in range(297)]
    with (folder / "orders.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(
            ["order_id", "ordered_on", "city", "product", "category", "quantity", "total", "status"]
        )
        for number, (row, quantity, status, age) in enumerate(orders, start=1001):
            product, city = products[row], dice.choice(list(CITIES))
            if language == "ko":
                city, status = CITIES[city], STATUSES[status]
            day, total = LAST_ORDER_DAY - timedelta(days=age), quantity * int(product["price"])
            table.writerow(
                [f"ORD-{number}", day, city, product["product"], product["category"], quantity, total, status]
            )


if __name__ == "__main__":
    for language in ("en", "ko"):
        write_orders(language, DATA / language)
