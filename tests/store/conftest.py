"""Each test that takes `location`, `store` or `table` runs on SQLite, and on PostgreSQL where there is one."""

import os
from contextlib import contextmanager
from uuid import uuid4

import pytest

from keeperlog.store.store import Store
from tests.store.table import FIGHT, Table


@contextmanager
def postgres_schema():
    url = os.environ.get("KEEPERLOG_TEST_POSTGRES")
    if not url and os.environ.get("CI") == "true":
        pytest.fail("CI must test PostgreSQL: source .ci/postgres first")
    if not url:
        pytest.skip("KEEPERLOG_TEST_POSTGRES names no server")
    import psycopg

    schema = f"test_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        try:
            yield f"{url}{'&' if '?' in url else '?'}application_name={schema}&options=-csearch_path%3D{schema}"
        finally:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def postgres_url():
    with postgres_schema() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else str(tmp_path / "store.db")


@pytest.fixture
def store(location):
    with Store.open(location, create=True) as store:
        yield store


@pytest.fixture
def table(store):
    """A fight that has just started: entries 1 to 4."""
    return Table.begin(store, *FIGHT)


@pytest.fixture
def elsewhere(tmp_path):
    with Store.open(tmp_path / "elsewhere.db", create=True) as store:
        yield store


@pytest.fixture
def duel(elsewhere):
    """As `table`, for what no database could make a difference to."""
    return Table.begin(elsewhere, *FIGHT)
