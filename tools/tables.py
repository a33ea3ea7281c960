from functools import cache
from typing import Any

import pandas as pd

from tools.context import DATA_DIR


@cache
def load_columns(name: str) -> dict[Any, Any]:
    return pd.read_csv(DATA_DIR / name, keep_default_na=False).to_dict("list")


def read_table(name: str) -> pd.DataFrame:
    """A CSV file under data/, as a new frame that no other thread holds."""
    return pd.DataFrame(load_columns(name))
