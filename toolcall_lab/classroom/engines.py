"""What differs between SQLite and PostgreSQL: addresses, connections, the write lock and errors."""

import errno
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from toolcall_lab.classroom.errors import Cause, StoreError

WAIT_SECONDS = 10
_WRITE_LOCK = int.from_bytes(b"toolcall")

_FILE_CAUSES: dict[int | None, Cause] = {errno.ENOSPC: "disk_full", errno.EDQUOT: "disk_full"}
_SQLITE_CAUSES: dict[int, Cause] = {
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_full",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_BUSY: "busy",
}
_SQLSTATE_CAUSES: dict[str, Cause] = {
    "25006": "read_only",
    "42501": "read_only",
    "53100": "disk_full",
    "XX001": "damaged",
    "XX002": "damaged",
    "55P03": "busy",
}


def parse_url(text: str) -> URL:
    # No error repeats the text, because a malformed URL may hold its password anywhere.
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StoreError("bad_url") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg") and text.count("@") <= 1:
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return URL.create("sqlite", database=str(Path(url.database).absolute()))
    raise StoreError("bad_url")


def make_engine(url: URL) -> Engine:
    if url.drivername == "sqlite":
        path = Path(str(url.database))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite gives its side files the mode of this one.
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        return create_engine(url, creator=lambda: _connect_sqlite(path), pool_timeout=WAIT_SECONDS)
    patience = {"connect_timeout": "3", "tcp_user_timeout": str(WAIT_SECONDS * 1000)}
    try:
        return create_engine(
            url.set(query={**patience, **url.query}), pool_pre_ping=True, pool_timeout=WAIT_SECONDS
        )
    except ImportError:
        raise StoreError("no_driver") from None


def _connect_sqlite(path: Path) -> sqlite3.Connection:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        connection = sqlite3.connect(
            path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"
            )
        except sqlite3.Error as error:
            connection.close()
            # The switch to WAL ignores the busy timeout, so processes that start together must retry.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return connection


def connect_to_read(engine: Engine) -> Connection:
    try:
        return engine.connect()
    except OperationalError as error:
        if explain(error, engine.url).reason not in ("read_only", "disk_full"):
            raise
        path, log = Path(str(engine.url.database)), Path(f"{engine.url.database}-wal")
        if log.exists() and log.stat().st_size:
            raise
    # Even a reader of a WAL database creates side files. Where it cannot, and no log holds
    # later changes, the main file is complete and can be read alone.
    uri = f"{path.as_uri()}?immutable=1"
    return create_engine(
        engine.url, creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool
    ).connect()


def take_write_lock(db: Connection) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # The idle timeout takes the lock away from a process that froze while holding it.
        db.exec_driver_sql(
            f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s';"
            f"SET LOCAL idle_in_transaction_session_timeout = '{WAIT_SECONDS}s';"
            f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        )


def explain(error: OSError | DBAPIError | PoolTimeout, url: URL) -> StoreError:
    if isinstance(error, PoolTimeout):
        return StoreError("busy")
    if isinstance(error, OSError):
        return StoreError(_FILE_CAUSES.get(error.errno, "read_only"), str(error))
    # SQLAlchemy's own text quotes the statement and its values, so only the driver's first line is kept.
    detail = str(error.orig).partition("\n")[0]
    if url.drivername == "sqlite":
        primary_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        return StoreError(_SQLITE_CAUSES.get(primary_code, "failed"), f"{url.database}: {detail}")
    for password in filter(None, (url.password, *url.normalized_query.get("password", ()))):
        detail = detail.replace(password, "***")
    otherwise: Cause = "unreachable" if isinstance(error, OperationalError) else "failed"
    return StoreError(_SQLSTATE_CAUSES.get(getattr(error.orig, "sqlstate", ""), otherwise), detail)
