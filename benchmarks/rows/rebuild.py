"""The state of a store that has lost its snapshots, beside boardgame.io's reducer and beside only reading the rows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from benchmarks import processes
from benchmarks.bench import Bench
from benchmarks.figures import Figure, medians, timed
from keeperlog.store import topics
from keeperlog.store.records import records
from keeperlog.store.store import Store


def measure(bench: Bench) -> Iterator[Figure]:
    entries = bench.scale.entries
    path = bench.copy(bench.stored(entries).path)
    with Store.open(path) as store:
        id, state = store.combat().id, store.combat().state
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM stored_snapshots")

    def rebuild() -> None:
        with Store.open(path) as store:
            assert store.combat().state == state

    ours, theirs, floor = medians(
        bench.scale.repeats,
        lambda: timed(rebuild),
        lambda: processes.peer("boardgame", "reducer", entries),
        lambda: timed(lambda: _read(path, id)),
    )
    work = f"Rebuilding from {entries:,} entries"
    yield Figure(work, ours, f"boardgame.io's reducer, {entries:,} moves", theirs, faster=1)
    yield Figure(work, ours, "reading and decoding the rows", floor, at_most=5)


def _read(path: Path, id: str) -> None:
    """With no library between, no hash checked and nothing applied."""
    kinds = {**topics.events.kinds, **records.kinds}
    decoders = {topic: msgspec.json.Decoder(tuple[str, kind]).decode for topic, kind in kinds.items()}  # type: ignore[valid-type]
    query = "SELECT topic, state FROM stored_events WHERE originator_id = ? ORDER BY originator_version"
    with closing(sqlite3.connect(path)) as connection:
        for topic, state in connection.execute(query, [id]):
            decoders[topic](state)
