from functools import cache

import pandas as pd

from tools.context import DATA_DIR


@cache
def load_table(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA_DIR / name, keep_default_na=False)


def read_table(name: str) -> pd.DataFrame:
    """A CSV file under data/. Changing the result affects nobody else."""
    return load_table(name).copy(deep=False)
