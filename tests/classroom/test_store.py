import os
import socket
import stat
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from typing import get_args

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from toolcall_lab.classroom import engines
from toolcall_lab.classroom import store as store_module
from toolcall_lab.classroom.errors import Cause, Reason, StoreError
from toolcall_lab.classroom.progress import load_progress, save_code
from toolcall_lab.classroom.store import MIGRATIONS, Store, open_store
from toolcall_lab.classroom.tables import REVISION, metadata
from toolcall_lab.paths import APP_ROOT, user_folder
from toolcall_lab.text import catalog

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes and limits")


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    monkeypatch.setattr(store_module, "_stores", stores := {})

    def forget():
        while stores:
            stores.popitem()[1].engine.dispose()

    yield forget
    forget()


def failure(function, *arguments):
    with pytest.raises(StoreError) as caught:
        function(*arguments)
    return caught.value


def test_migrations_match_the_tables(store):
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [REVISION]
    with store.read() as db:
        context = MigrationContext.configure(db, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []


def test_every_cause_and_reason_has_its_words():
    assert set(catalog("store")) == {*get_args(Cause), *get_args(Reason)}


def test_a_restart_reads_what_was_saved_without_loading_alembic(store, url, in_processes):
    save_code(store, "ann", "loop", "pass")
    script = """
        import sys
        from toolcall_lab.classroom.progress import load_progress
        print(load_progress(open_store(url), "ann").code, "alembic" in sys.modules)
    """
    assert in_processes(1, url, script) == ["{'loop': 'pass'} False"]


def test_errors_and_records_do_not_load_sqlalchemy():
    script = "import sys, toolcall_lab.classroom.errors, toolcall_lab.classroom.records; print(*sys.modules)"
    assert "sqlalchemy" not in subprocess.check_output(
        [sys.executable, "-c", script], cwd=APP_ROOT, text=True
    )


def test_a_newer_database_is_refused(store, url, restart):
    with store.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    restart()
    assert failure(open_store, url).reason == "newer_release"


@posix_only
def test_the_default_is_a_private_wal_file_in_the_user_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("TOOLCALL_LAB_HOME", str(tmp_path / "내 폴더 100%?"))
    assert open_store() is open_store()
    save_code(open_store(), "ann", "loop", "pass")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in user_folder().iterdir()}
    assert modes == dict.fromkeys(["progress.db", "progress.db-wal", "progress.db-shm"], 0o600)


def test_database_url_switches_to_postgres(postgres_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres_url.replace("postgresql://", "postgres://"))
    assert open_store().engine.dialect.name == "postgresql"
    assert not user_folder().exists()


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    path = tmp_path / "progress.db"
    path.write_bytes(junk := b"not a database " * 500)
    error = failure(open_store, f"sqlite:///{path}")
    assert error.reason == "damaged"
    assert str(path) in str(error)
    assert str(path) not in error.message("en")
    assert path.read_bytes() == junk


def test_damage_to_one_table_leaves_the_others_readable(restart):
    save_code(open_store(), "ann", "loop", "pass")
    with open_store().read() as db:
        page = db.scalar(text("SELECT rootpage FROM sqlite_master WHERE name = 'tickets'"))
        size = db.scalar(text("PRAGMA page_size"))
    restart()
    with (user_folder() / "progress.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(StoreError, match="damaged"), open_store().read() as db:
        db.execute(text("SELECT * FROM tickets")).all()
    assert load_progress(open_store(), "ann").code == {"loop": "pass"}


def test_a_file_in_place_of_the_folder():
    user_folder().touch()
    assert failure(open_store).reason == "read_only"


READ_ONLY = """
    if os.getuid() == 0:  # root ignores file modes
        os.seteuid(65534)
"""
NO_SPACE = """
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
"""


@posix_only
@pytest.mark.parametrize(
    ("trouble", "cause"), [(READ_ONLY, "read_only"), (NO_SPACE, "disk_full")], ids=["ro", "full"]
)
def test_what_cannot_be_written_can_still_be_read(restart, in_processes, trouble, cause):
    script = f"""
    import os, resource, sqlalchemy.dialects.sqlite
    from toolcall_lab.classroom.errors import StoreError
    from toolcall_lab.classroom.progress import load_progress, save_code
    {trouble}
    try:
        save_code(open_store(url), "ann", "loop", "new", ["old"])
    except StoreError as error:
        print(error.reason, load_progress(open_store(url), "ann").code)
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "progress.db")
        save_code(open_store(f"sqlite:///{path}"), "ann", "loop", "old")
        restart()
        if cause == "read_only":
            path.chmod(0o444)
            path.parent.chmod(0o555)
        assert in_processes(1, f"sqlite:///{path}", script) == [f"{cause} {{'loop': 'old'}}"]


def test_a_write_that_runs_out_of_space_keeps_the_last_draft():
    store = open_store()
    save_code(store, "ann", "loop", "old")
    store.engine.dispose()
    with store.read() as db:
        db.execute(text("PRAGMA max_page_count = 1"))
    assert failure(save_code, store, "ann", "loop", "x" * 90_000, ["old"]).reason == "disk_full"
    assert load_progress(store, "ann").code == {"loop": "old"}
    save_code(store, "ann", "loop", "x" * 90_000, ["old"])


def test_a_stalled_writer_makes_others_busy_but_not_blind(store, url, monkeypatch):
    save_code(store, "ann", "loop", "old")
    other = Store(engines.parse_url(url))
    with store.write():
        monkeypatch.setattr(engines, "WAIT_SECONDS", 0.1)
        assert failure(save_code, other, "ann", "loop", "new", ["old"]).reason == "busy"
        assert load_progress(other, "ann").code == {"loop": "old"}
    other.engine.dispose()


def test_a_dropped_connection_is_replaced(postgres_url):
    store = open_store(postgres_url)
    save_code(store, "ann", "loop", "pass")
    with store.read() as db, store.read():
        pass
    with store.read() as db:
        ours = "application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        assert db.scalars(
            text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}")
        ).all()
    for _ in range(2):
        assert load_progress(store, "ann").code == {"loop": "pass"}


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("postgres://me:{secret}@127.0.0.1:{port}/lab", "unreachable"),
        ("postgresql://me@127.0.0.1:{port}/lab?password={secret}", "unreachable"),
        ("postgresql://me:a@{secret}@127.0.0.1:{port}/lab", "bad_url"),
        ("postgresql://me:{secret}/lab", "bad_url"),
        ("mysql://me:{secret}@127.0.0.1:{port}/lab", "bad_url"),
        ("password={secret}", "bad_url"),
    ],
)
def test_no_error_shows_the_password(template, cause):
    secret = os.urandom(8).hex() + "x"
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        error = failure(open_store, template.format(secret=secret, port=not_listening.getsockname()[1]))
    assert error.reason == cause
    assert secret not in "".join(traceback.format_exception(error))


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "psycopg[binary]" in str(failure(Store, engines.parse_url("postgres://127.0.0.1/lab")))
