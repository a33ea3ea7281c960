"""A schema of its own for each test, on the server that TEST_DATABASE_URL names."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine

from toolcall_lab.classroom.engines import parse_url


@contextmanager
def scratch_schema():
    """Yield a URL whose tables land in a new schema. Skip the test when no server is named."""
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("TEST_DATABASE_URL is not set")
    url = parse_url(os.environ["TEST_DATABASE_URL"])
    schema = f"test_{uuid.uuid4().hex}"
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as db:
        db.exec_driver_sql(f"CREATE SCHEMA {schema}")
        try:
            own = url.set(drivername="postgresql").update_query_dict(
                {"options": f"-csearch_path={schema}", "application_name": schema}
            )
            yield own.render_as_string(hide_password=False)
        finally:
            db.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
