"""`run` on a script, each line durable and printed, beside the bare transactions that durability costs."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path

from benchmarks.bench import Bench, script
from benchmarks.figures import Figure, medians, timed
from keeperlog.api import Keeperlog
from keeperlog.cli.main import main

ROWS = 5
ROW = b"x" * 250  # about the size of ours


def measure(bench: Bench) -> Iterator[Figure]:
    lines = script(bench.scale.lines)

    def silently() -> None:
        with Keeperlog(bench.file()) as log:
            assert all(reply.ok for _, reply in log.run("\n".join(lines)))

    printed, silent, raw = medians(
        bench.scale.repeats,
        lambda: run(bench, bench.file(), lines),
        lambda: timed(silently),
        lambda: timed(lambda: _transact(bench.file(), len(lines))),
    )
    beside, count = "a raw `sqlite3` transaction", len(lines)
    yield Figure("`run`, a durable line", printed / count, beside, raw / count, at_most=4)
    yield Figure("The same from Python, not printed", silent / count, beside, raw / count, at_most=4)


def run(bench: Bench, db: Path, lines: list[str]) -> float:
    """The command itself, in this process so as to leave out start-up."""
    file = bench.file("txt")
    file.write_text("\n".join(lines), encoding="utf-8")

    def play() -> None:
        assert main(["--db", str(db), "--lang", "en", "run", str(file)]) == 0

    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        return timed(play)


def _transact(path: Path, transactions: int) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("CREATE TABLE rows (stream, version, topic, state, PRIMARY KEY (stream, version))")
        for first in range(0, transactions * ROWS, ROWS):
            rows = [("0" * 32, version, "topic.v1", ROW) for version in range(first, first + ROWS)]
            connection.execute("BEGIN IMMEDIATE")
            connection.executemany("INSERT INTO rows VALUES (?, ?, ?, ?)", rows)
            connection.execute("COMMIT")
