"""`sql`: one statement, on a connection that cannot write and can see nothing but the tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from time import monotonic

from msgspec import Struct

from keeperlog.domain import limits
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.projections.sql.files import tables_of
from keeperlog.projections.sql.schema import TABLES
from keeperlog.store import backend
from keeperlog.store.combat import Combat
from keeperlog.store.provenance import Progress
from keeperlog.store.store import Store

Value = str | int | float | None

_VIRTUAL = ("json_each", "json_tree", "pragma_table_info")
_READABLE = frozenset({*TABLES, *_VIRTUAL, "sqlite_master", "sqlite_schema"})
_BARRED_FUNCTIONS = frozenset({"load_extension", "fts3_tokenizer"})
_LONGEST_VALUE = 4 * 1024 * 1024
_MOST_COLUMNS = 128


class ResultSet(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]


class _Guard:
    """SQLite asks it about each thing that a statement would do. Whatever is not listed is denied."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.refusal: Refusal | None = None
        self._closed = {name.lower() for (name,) in connection.execute("SELECT name FROM sqlite_master")} - _READABLE

    def __call__(self, action: int, first: str | None, second: str | None, *where: str | None) -> int:
        name = (first or "").lower()
        if action == sqlite3.SQLITE_READ:
            # Counting the rows of a WITH table is reported as reading it, with no column.
            if name in _READABLE or not (second or name in self._closed):
                return sqlite3.SQLITE_OK
            self.refusal = self.refusal or Invalid("sql.closed_table", table=name, tables=", ".join(TABLES))
        elif (
            action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)
            or (action == sqlite3.SQLITE_FUNCTION and second not in _BARRED_FUNCTIONS)
            or (action == sqlite3.SQLITE_PRAGMA and name == "table_info")
        ):
            return sqlite3.SQLITE_OK
        self.refusal = self.refusal or Invalid("sql.read_only")
        return sqlite3.SQLITE_DENY


def sql_result(store: Store, combat: Combat, query: str, progress: Progress | None = None) -> ResultSet:
    """The tables hold every combat of the store, and `:combat` is this one's id."""
    with tables_of(store, lasting=combat.damage is None) as (tables, path):
        id = tables.catch_up(combat, progress)
        tables.catch_up_all((other for other in store.combats(archived=True) if other.id != combat.id), progress)
        with closing(_read_only(path)) as connection:
            return _answer(connection, query, id)


def _read_only(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.as_uri()}?mode=ro", timeout=backend.PATIENCE, uri=True, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # which VACUUM INTO needs, too
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, _MOST_COLUMNS)
    return connection


def _answer(connection: sqlite3.Connection, query: str, combat: int) -> ResultSet:
    for name in _VIRTUAL:  # on first use each declares itself, which the guard would take for a write
        connection.execute(f"SELECT 1 FROM {name}(NULL)").fetchall()
    guard, deadline = _Guard(connection), monotonic() + limits.SQL_SECONDS
    connection.set_authorizer(guard)
    connection.set_progress_handler(lambda: monotonic() > deadline, 100)
    try:
        cursor = connection.execute(query, {"combat": combat})
        if cursor.description is None:
            raise Invalid("sql.read_only")
        return ResultSet(tuple(column[0] for column in cursor.description), list(_within_limits(cursor)))
    except (sqlite3.Error, ValueError, MemoryError) as error:
        if monotonic() > deadline:
            raise Invalid("sql.too_slow", seconds=limits.SQL_SECONDS) from None
        raise guard.refusal or Invalid("sql.failed", cause=str(error), tables=", ".join(TABLES)) from None


def _within_limits(cursor: sqlite3.Cursor) -> Iterator[tuple[Value, ...]]:
    size = 0
    for count, found in enumerate(cursor, 1):
        row = tuple(value.hex() if isinstance(value, bytes) else value for value in found)
        size += sum(len(value) if isinstance(value, str) else 8 for value in row)
        if count > limits.SQL_ROWS or size > limits.SQL_CHARACTERS:
            raise Invalid("sql.too_much", rows=limits.SQL_ROWS, characters=limits.SQL_CHARACTERS)
        yield row
