"""Files that are missing, foreign, newer, locked, full, read-only or cut short."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from keeperlog.store import backend, sqlite
from keeperlog.store.sqlite import refusal_for
from keeperlog.store.store import Store
from tests.store.table import FIGHT, Table, refused, reopened, sql


@pytest.fixture
def path(tmp_path):
    """A store with a fight in it, closed."""
    with Store.open(tmp_path / "store.db", create=True) as store:
        Table.begin(store, *FIGHT)
    return store.path


def pragma(store, statement):
    """On the connection that the store will use next."""
    with store._backend._datastore.transaction(commit=False) as cursor:
        cursor.execute(f"PRAGMA {statement}")
        return [tuple(row) for row in cursor.fetchall()]


def test_it_is_durable_and_marked_as_ours(path):
    with Store.open(path) as store:
        settings = [pragma(store, name)[0][0] for name in ("synchronous", "journal_mode", "application_id")]
    assert settings == [2, "wal", int.from_bytes(b"KPLG")]


def test_reading_makes_no_file(tmp_path):
    with refused("store.missing"):
        Store.open(tmp_path / "typo.db")
    with refused("store.no_folder"):
        Store.open(tmp_path / "typo" / "store.db", create=True)
    with refused("store.foreign"):
        Store.open(tmp_path)
    with refused("store.cannot_open"):
        Store.open(tmp_path / "nul\0.db", create=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["what?.db", "#1 100%.db", ":memory:", "mode=memory", "戦闘.db"])
def test_any_name_is_a_file(tmp_path, monkeypatch, name):
    if os.name == "nt" and set(name) & set("?:"):
        pytest.skip("no file can be called that here")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    with Store.open(name, create=True) as store:
        Table.begin(store)
    with reopened(tmp_path / name) as again:
        assert again.combat.title == "Cellar"


@pytest.mark.parametrize(
    "address", ["mysql://kp:hunter2@127.0.0.1/x", "postgresql:/kp:hunter2@x", "user=kp password=hunter2"]
)
def test_an_address_is_not_taken_for_a_file_and_printed(address):
    with refused("store.bad_url") as caught:
        Store.open(address)
    assert "hunter2" not in repr(caught.value)


def spoil(path, how):
    if how == "newer":
        sql(path, "PRAGMA user_version=2")
    elif how == "truncated":
        path.write_bytes(path.read_bytes()[:6000])
    elif how == "stranger's":
        path.unlink()
        sql(path, "CREATE TABLE recipes (name)")
    else:
        path.write_text(how)


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("newer", "store.newer_format"),
        ("truncated", "store.damaged_file"),
        ("stranger's", "store.foreign"),
        ("a shopping list", "store.foreign"),
        ("x", "store.foreign"),
    ],
)
def test_a_file_that_we_cannot_use_is_left_untouched(path, how, reason):
    spoil(path, how)
    before = path.read_bytes()
    with refused(reason):
        Store.open(path, create=True)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_locked_store_can_be_read_and_refuses_a_write(path, monkeypatch):
    monkeypatch.setattr(backend, "PATIENCE", 0.05)
    with reopened(path) as table, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        table.refuses("note a", "store.locked")
        other.execute("ROLLBACK")
        assert table.play("note a").entry.number == 5


def test_a_full_disk_loses_nothing(path):
    with Store.open(path) as store:
        table = Table(store.combat())
        pragma(store, "max_page_count=1")
        table.refuses(f"note {'x' * 9000}", "store.full")
        pragma(store, "max_page_count=9999")
        assert table.play("note a").entry.number == 5
        assert table.combat.verify().ok


def test_read_only_media_can_be_read_and_refuse_a_write(path, monkeypatch):
    monkeypatch.setattr(sqlite.os, "access", lambda *_: False)  # permissions would not stop root
    before = path.read_bytes()
    with reopened(path) as table:
        assert table.hp("Aki") == 30
        table.refuses("note a", "store.read_only")
        assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_playing_imports_nothing_heavy():
    script = "import sys, keeperlog.store.store; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "keeperlog.store.combat" in loaded
    assert not {"psycopg", "sqlite_utils"} & set(loaded)


def test_a_network_path_is_named_as_such(monkeypatch):
    share = PureWindowsPath("//nas/club/log.db")
    with monkeypatch.context() as on_windows:
        on_windows.setattr(Path, "resolve", lambda path: share)
        on_windows.setattr(PureWindowsPath, "as_uri", lambda path: f"file:{path.as_posix()}")
        with refused("store.on_network"):
            Store.open(str(share), create=True)


@pytest.mark.parametrize("code", [sqlite3.SQLITE_IOERR_LOCK, sqlite3.SQLITE_IOERR_SHMMAP])
def test_a_mount_that_cannot_lock_or_map_a_file_is_not_called_damaged(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    assert refusal_for(error, "log.db").reason == "store.on_network"
