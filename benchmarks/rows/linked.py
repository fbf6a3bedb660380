"""An ordinary command, with its check for staleness, in the last of many linked fights and in a fight alone."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import SHORT, Bench, script
from benchmarks.figures import Figure, medians
from benchmarks.processes import keeperlog
from keeperlog.api import Keeperlog

FIGHTS = 200


def measure(bench: Bench) -> Iterator[Figure]:
    many, one = (_campaign(bench, fights) for fights in (FIGHTS, 1))
    for line in ("show", "note dusk"):
        ours, alone = medians(bench.scale.processes, keeperlog(many, *line.split()), keeperlog(one, *line.split()))
        yield Figure(f"`{line}`, at {FIGHTS} linked fights", ours, "The same at one", alone, at_most=1.2)


def _campaign(bench: Bench, fights: int) -> Path:
    """Each fight carries on the party of the last. The first is then changed, so that all the others are stale."""
    new, *opening = script(SHORT)
    lines = [new, "rename 1", *opening[: opening.index("start")]]
    lines += (f"new {number} --from 1 --carry {number - 1}" for number in range(2, fights + 1))
    lines += ["use 1", "rule party hp-=1", f"use {fights}", "start"]
    with Keeperlog(db := bench.file()) as log:
        assert all(log.play(line).ok for line in lines)
        assert log.play("show").data["stale"] == (fights > 1)
    return db
