"""`verify`, `export` and `import` as whole processes: a log ten times as long may take ten times as long."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.figures import Figure
from benchmarks.processes import Process, keeperlog

LEEWAY = 1.2


def measure(bench: Bench) -> Iterator[Figure]:
    entries, longest = bench.scale.entries, bench.scale.longest
    for process in _processes(bench, entries).values():  # to cache the bytecode
        process()
    long, short = _processes(bench, longest), _processes(bench, entries)
    for name in long:
        many, few = long[name](), short[name]()
        work = f"`{name}` of {longest:,} entries, in {long[name].megabytes} MB"
        beside = f"of {entries:,}, in {short[name].megabytes} MB"
        yield Figure(work, many, beside, few, at_most=LEEWAY * longest / entries)


def _processes(bench: Bench, entries: int) -> dict[str, Process]:
    db, export = bench.stored(entries).path, bench.file("jsonl")
    return {
        "verify": keeperlog(db, "verify"),
        "export": keeperlog(db, "export", "--format", "events", "--output", export),
        "import": keeperlog(bench.file(), "import", export),
    }
