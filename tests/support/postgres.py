"""A database of its own for each test, on the server that TEST_DATABASE_URL names."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine

from toolcall_lab.classroom.engines import parse_url


@contextmanager
def scratch_database():
    """Yield its URL, or skip the test. A schema would share the store's write lock with other workers."""
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("TEST_DATABASE_URL is not set")
    url = parse_url(os.environ["TEST_DATABASE_URL"])
    name = f"test_{uuid.uuid4().hex}"
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            own = url.set(drivername="postgresql", database=name).update_query_dict(
                {"application_name": name}
            )
            yield own.render_as_string(hide_password=False)
        finally:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
