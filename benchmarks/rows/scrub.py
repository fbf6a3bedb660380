"""Whole processes on a very long log, beside themselves on a short one."""

from collections.abc import Iterator

from benchmarks.bench import SHORT, Bench, Stored
from benchmarks.figures import Figure, medians
from benchmarks.processes import Process, keeperlog


def measure(bench: Bench) -> Iterator[Figure]:
    longest = bench.scale.longest
    long, short = _processes(bench.stored(longest)), _processes(bench.stored(SHORT))
    times = iter(medians(bench.scale.processes, *(each for name in long for each in (long[name], short[name]))))
    for name, process in long.items():
        work = f"`{name}` at {longest:,} entries, in {process.megabytes} MB"
        yield Figure(work, next(times), f"at {SHORT}", next(times), at_most=1.2)


def _processes(stored: Stored) -> dict[str, Process]:
    middle = stored.round // 2 + 1
    return {
        "attack": keeperlog(stored.path, stored.attack),
        "undo": keeperlog(stored.path, "undo"),
        "show --round N": keeperlog(stored.path, f"show --round {middle}"),
        "round N": keeperlog(stored.path, f"round {middle}"),
    }
