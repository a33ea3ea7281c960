"""The sample tables. An edit to a file is picked up by the next call."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tools.columns import (
    amounts,
    counts,
    dates,
    keys,
    numbers,
    optional_texts,
    texts,
)
from tools.context import DATA_DIR
from tools.sheets import Sheet, SheetError, read_sheet

MAX_TABLE_MEGABYTES = 20

Row = Mapping[str, Any]

COLUMNS: dict[str, dict[str, Callable[[Sheet, str], Sequence[object]]]] = {
    "orders": {
        "order_id": keys,
        "ordered_on": dates,
        **dict.fromkeys(["city", "product", "category"], texts),
        "quantity": counts,
        "total": amounts,
        "status": texts,
    },
    "products": {
        "product": keys,
        "category": optional_texts,
        "price": amounts,
        **dict.fromkeys(["stock", "warranty_months"], counts),
        "details": optional_texts,
    },
    "faq": {"topic": keys, "keywords": optional_texts, "answer": texts},
    "towns": {
        **dict.fromkeys(["en", "ko"], keys),
        **dict.fromkeys(["latitude", "longitude"], numbers),
        "weather_code": counts,
        **dict.fromkeys(["temperature_2m", "wind_speed_10m"], numbers),
    },
    "weather-codes": {"code": counts, "en": texts, "ko": texts},
    "search-words": {"en": keys, "ko": keys, "words": optional_texts},
}


def read_table(name: str) -> tuple[Row, ...]:
    """The rows of a file under data/, such as en/orders.csv."""
    file = (DATA_DIR / name).stat()
    if file.st_size > MAX_TABLE_MEGABYTES * 2**20:
        raise SheetError(
            name,
            0,
            en=f"A table can be up to {MAX_TABLE_MEGABYTES} MB.",
            ko=f"표는 {MAX_TABLE_MEGABYTES}MB까지 읽을 수 있습니다.",
        )
    return load_table(DATA_DIR, name, (file.st_mtime_ns, file.st_size))


@lru_cache(maxsize=16)
def load_table(folder: Path, name: str, version: object) -> tuple[Row, ...]:
    kinds = COLUMNS[Path(name).stem]
    sheet = read_sheet((folder / name).read_bytes(), name, kinds)
    columns = [read(sheet, heading) for heading, read in kinds.items()]
    # Read-only, because every thread gets the same rows.
    return tuple(
        MappingProxyType(dict(zip(kinds, cells, strict=True)))
        for cells in zip(*columns, strict=True)
    )
