"""A full disk, and files that cannot be used, as a keeper meets them: through the command line."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from keeperlog.api import Keeperlog
from keeperlog.cli.main import main
from keeperlog.store import backend
from tests.reliability.mutation import answered
from tests.reliability.processes import keeperlog
from tests.reliability.writers import OPENING
from tests.store.table import sql

LINES = ("show", "log", "verify", "sql 'select 1'", "note late", "new Other", "export --format events", "combats")


@pytest.fixture
def db(tmp_path):
    with Keeperlog(tmp_path / "log.db") as log:
        assert all(log.play(line).ok for line in (*OPENING, *["hurt Brute 1D6", "next"] * 30))
    return tmp_path / "log.db"


def exported(db):
    with Keeperlog(db) as log:
        assert log.play("verify").ok
        return log.play("export --format events").text


def room_for(size):
    """No file may grow past this size: the nearest to a full disk that needs no disk of its own."""
    resource = pytest.importorskip("resource")
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("note late", 0),
        ("insert 4 'rule Brute hp=500'", 40_000),
        ("log", 40_000),
        ("backup copy.db", 40_000),
        ("export --format events --output copy.db", 40_000),
    ],
)
def test_a_full_disk_is_explained_and_loses_nothing(db, line, size):
    before = exported(db)
    done = keeperlog(db, line, preexec_fn=room_for(size), cwd=db.parent)
    assert "Traceback" not in done.stderr
    if line == "log" and done.returncode == 0:  # the tables are only a cache, and can be kept in memory
        assert "hurt Brute" in done.stdout
    else:
        assert (done.returncode, done.stdout) == (1, "")
        assert "Hint" in done.stderr
    assert not (db.parent / "copy.db").exists()
    assert exported(db) == before


@pytest.mark.parametrize("how", ["truncated", "text", "another program's", "newer"])
def test_a_file_that_cannot_be_used_is_explained_and_untouched(db, capsys, how):
    if how == "truncated":
        db.write_bytes(db.read_bytes()[:10_000])
    elif how == "text":
        db.write_text("Buy lamp oil.\n" * 100)
    elif how == "newer":
        sql(db, f"PRAGMA user_version={backend.FORMAT + 1}")
    else:
        db.unlink()
        sql(db, "CREATE TABLE stored_events (anything)")
    before = db.read_bytes()
    for line in LINES:
        assert main(["--db", str(db), "--lang", "en", line]) == 1
        out, err = capsys.readouterr()
        assert (out, db.name in err, "Hint" in err) == ("", True, True)
    assert (db.read_bytes(), list(db.parent.iterdir())) == (before, [db])


def test_a_locked_store_is_read_and_not_written(db, capsys, monkeypatch):
    before = exported(db)
    monkeypatch.setattr(backend, "PATIENCE", 0.05)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        statuses = {line: main(["--db", str(db), "--json", line]) for line in LINES}
    # `sql` reads the tables themselves, so they must first be written up to date.
    assert [line for line, status in statuses.items() if status] == ["sql 'select 1'", "note late", "new Other"]
    assert capsys.readouterr().out.count('"store.locked"') == 3
    assert exported(db) == before


@pytest.mark.skipif(os.name == "nt", reason="chmod does not guard a folder there")
def test_a_read_only_folder_is_read_and_not_written(db):
    ordinary = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override"]  # permissions do not stop root
    if ordinary and not (shutil.which("setpriv") and subprocess.run([*ordinary, "true"]).returncode == 0):
        pytest.skip("root cannot give up its privilege here")
    before = db.read_bytes()
    db.chmod(0o444)
    db.parent.chmod(0o555)
    try:
        done = keeperlog(db, "--json run - --keep-going", through=ordinary, input="\n".join(LINES))
    finally:
        db.parent.chmod(0o755)
    reasons = dict(zip(LINES, (json.loads(reply).get("reason") for reply in done.stdout.splitlines()), strict=True))
    assert reasons == dict.fromkeys(LINES) | dict.fromkeys(("note late", "new Other"), "store.read_only")
    assert (db.read_bytes(), list(db.parent.iterdir())) == (before, [db])


@pytest.mark.parametrize("seed", range(int(os.environ.get("KEEPERLOG_TEST_FUZZ", "2"))))
def test_a_scratched_file_never_tells_a_different_story(db, seed):
    """Bytes are spoiled anywhere, in SQLite's own pages too. The log is then as it was, or known to be damaged."""
    chance, whole, before = random.Random(seed), db.read_bytes(), exported(db)
    for attempt in range(15):
        scratched, page = bytearray(whole), chance.randrange(len(whole) // 4096) * 4096
        at, length = page + int(chance.random() ** 4 * 4096), chance.choice((1, 1, 8, 512))
        scratched[at : at + length] = chance.randbytes(length)
        (copy := db.with_name(f"{attempt}.db")).write_bytes(scratched)
        with Keeperlog(copy) as log:
            if answered(log, "verify").ok:
                assert log.play("export --format events").text == before
            for line in ("show", "round 2", "log", "why 9", "undo", "note late"):
                answered(log, line)
