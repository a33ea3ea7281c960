"""Keeping Python's cycle collector from walking the libraries again and again."""

import atexit
import gc
from functools import cache

# At Python's 700, loading LangChain or making one run is interrupted by dozens of collections.
YOUNG_OBJECTS = 50_000


@cache
def collect_rarely() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # The last collection takes a third of a second, and frees what exit would.
