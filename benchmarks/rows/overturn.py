"""Overturning a ruling far back, beside a durable `run` of the entries that follow it."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import SHORT, Bench, script
from benchmarks.figures import Figure, medians
from benchmarks.rows.run import run
from keeperlog.store.store import Store

# Nothing later hangs on it, so every entry is decided and written again.
RULING = "rule all spot-hidden=70 --why moonlight"
# Once this removal is overturned, one more foe stands on the map and has a turn in every round.
STRAGGLER = "add Straggler dex=99 hp=9 --side enemy"
REMOVAL = "remove Straggler"


def measure(bench: Bench) -> Iterator[Figure]:
    back = bench.scale.lines
    lines = script(SHORT + back)
    yield _figure(bench, f"`overturn`, {back:,} entries back", [*lines[:SHORT], RULING], lines[SHORT:], "")
    revived = [*lines[:SHORT], STRAGGLER, REMOVAL]
    yield _figure(bench, "The same with `--settle`, bringing a foe back", revived, lines[SHORT:], " --settle")


def _figure(bench: Bench, work: str, opening: list[str], later: list[str], flags: str) -> Figure:
    run(bench, opened := bench.file(), opening)
    run(bench, played := bench.copy(opened), later)

    def overturn() -> float:
        seconds = run(bench, db := bench.copy(played), [f"overturn {len(opening)}{flags}"])
        assert _replayed(db) == len(later)
        return seconds

    ours, afresh = medians(bench.scale.repeats, overturn, lambda: run(bench, bench.copy(opened), later))
    return Figure(work, ours, "`run` of those entries", afresh, at_most=2.5)


def _replayed(db: Path) -> int:
    with Store.open(db) as store:
        combat = store.combat()
        changes = combat.changes(combat.entry(combat.last_entry))
        assert changes
        return sum(replay.old is not None for replay in changes.replays[1:])
