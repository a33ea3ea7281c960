"""Write the order tables, handbooks and policy PDFs: `python scripts/make_sample_data.py`.

The PDFs need Chromium on PATH and the font Noto Sans CJK KR.
"""

import csv
import random
import shutil
from datetime import date, timedelta
from html import escape
from pathlib import Path

import yaml
from playwright.sync_api import sync_playwright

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
POLICY_TITLES = {"en": "Customer policy (sample)", "ko": "고객 정책 (예시)"}
# Ligatures, kerning and lines broken inside a word would all spoil the extracted text.
POLICY_STYLE = """
@page { size: A5; margin: 18mm }
body { font: 11pt/1.7 "Noto Sans CJK KR"; word-break: keep-all }
body { font-variant-ligatures: none; font-kerning: none }
h1 { font-size: 18pt; font-weight: normal }
section + section { break-before: page }
"""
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


def write_handbook(language: str, folder: Path) -> None:
    source = yaml.safe_load(Path(__file__).with_name("handbook.yaml").read_text(encoding="utf-8"))[language]
    dice = random.Random(14)
    days = [date(2026, 1, 5) + timedelta(weeks=week, days=day) for week in range(26) for day in range(5)]
    rota = "\n".join(source["shift"].format(*dice.sample(source["staff"], 3), day=day) for day in days)
    (folder / "notes" / "handbook.md").write_text(source["text"].format(rota=rota), encoding="utf-8")


def write_policy(language: str, folder: Path) -> None:
    sections = yaml.safe_load(Path(__file__).with_name("policy.yaml").read_text(encoding="utf-8"))[language]
    html = f"<title>{POLICY_TITLES[language]}</title><style>{POLICY_STYLE}</style>"
    for number, (heading, clauses) in enumerate(sections.items(), start=1):
        html += f"<section><small>{POLICY_TITLES[language]}</small><h1>{number}. {escape(heading)}</h1>"
        html += "".join(f"<p>{number}.{i} {escape(clause)}</p>" for i, clause in enumerate(clauses, start=1))
        html += "</section>"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(html)
        page.pdf(path=folder / "policy.pdf", prefer_css_page_size=True)


if __name__ == "__main__":
    for language in ("en", "ko"):
        write_orders(language, DATA / language)
        write_handbook(language, DATA / language)
        write_policy(language, DATA / language)
