"""Opening the database, and the transactions that everything else in this package runs in."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from toolcall_lab.classroom import engines
from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.tables import REVISION
from toolcall_lab.paths import user_folder

MIGRATIONS = Path(__file__).with_name("migrations")


class Store:
    """A database that any number of threads and processes may share. Get one from `open_store`."""

    def __init__(self, url: URL) -> None:
        self.now: Callable[[], float] = time.time
        self._url = url
        self._writer = threading.Lock()
        with self._explained():
            self.engine = engines.make_engine(url)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._explained(), engines.connect_to_read(self.engine) as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that runs alone across all processes, so it may check and then act."""
        # Threads line up here: SQLite's own lock is polled, which starves some of a crowd.
        if not self._writer.acquire(timeout=engines.WAIT_SECONDS):
            raise StoreError("busy")
        try:
            with self._explained(), self.engine.begin() as db:
                engines.take_write_lock(db)
                yield db
        except StoreError:
            # A connection opened on a read-only file would stay read-only after the file is put right.
            self.engine.dispose()
            raise
        finally:
            self._writer.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, DBAPIError, PoolTimeout) as error:
            raise engines.explain(error, self._url) from None


_stores: dict[URL, Store] = {}
_opening = threading.Lock()


def open_store(url: str | None = None) -> Store:
    """The store at `url`, or at `DATABASE_URL`, or in the user's folder. A failure is not cached."""
    url = url or os.environ.get("DATABASE_URL")
    address = engines.parse_url(url) if url else _default_url()
    with _opening:
        if address not in _stores:
            store = Store(address)
            try:
                _migrate(store)
            except StoreError:
                store.engine.dispose()
                raise
            _stores[address] = store
        return _stores[address]


def _default_url() -> URL:
    return URL.create("sqlite", database=str(user_folder().absolute() / "progress.db"))


def _migrate(store: Store) -> None:
    with store.read() as db:
        if _is_up_to_date(db):
            return

    # Imported here because it is slow to load and most starts do not need it.
    from alembic.command import upgrade
    from alembic.config import Config

    with store.write() as db:
        if not _is_up_to_date(db):
            config = Config(attributes={"connection": db})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            upgrade(config, REVISION)


def _is_up_to_date(db: Connection) -> bool:
    if not inspect(db).has_table("alembic_version"):
        return False
    found: str = db.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if found > REVISION:
        raise StoreError("newer_release", f"its schema is {found}; this release knows up to {REVISION}")
    return found == REVISION
