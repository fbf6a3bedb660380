"""Overturning a ruling far back, beside a durable `run` of the entries that follow it."""

from collections.abc import Iterator

from benchmarks.bench import SHORT, Bench, script
from benchmarks.figures import Figure, medians
from benchmarks.rows.run import run
from keeperlog.store.store import Store

# Nothing later hangs on it, so every entry is decided and written again. Conflicts would be left out, which is quicker.
RULING = "rule all spot-hidden=70 --why moonlight"


def measure(bench: Bench) -> Iterator[Figure]:
    back, opened = bench.scale.lines, bench.file()
    lines = script(SHORT + back)
    run(bench, opened, [*lines[:SHORT], RULING])
    played = bench.copy(opened)
    run(bench, played, lines[SHORT:])

    def overturn() -> float:
        db = bench.copy(played)
        seconds = run(bench, db, [f"overturn {SHORT + 1}"])
        with Store.open(db) as store:
            assert sum(entry.revision > 1 for entry in store.combat().line()) == back
        return seconds

    ours, afresh = medians(bench.scale.repeats, overturn, lambda: run(bench, bench.copy(opened), lines[SHORT:]))
    yield Figure(f"`overturn`, {back:,} entries back", ours, "`run` of those entries", afresh, at_most=2.5)
