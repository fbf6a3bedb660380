"""A `roll` from its expression to its text, beside npm's bcdice."""

from collections.abc import Callable, Iterator

from benchmarks import processes
from benchmarks.bench import Bench
from benchmarks.figures import Figure, medians, timed
from keeperlog.domain.engine.dice import engine_face
from keeperlog.domain.events import Slot
from keeperlog.notation.bcdice import Expression, parse

EXPRESSIONS = ("CCB<=70", "1D6+1D4", "3B100<=70")


def measure(bench: Bench) -> Iterator[Figure]:
    times = bench.scale.lines
    rolls = times * len(EXPRESSIONS)
    cold, warm, theirs = medians(
        bench.scale.repeats,
        lambda: timed(lambda: _roll(parse.__wrapped__, times)),
        lambda: timed(lambda: _roll(parse, times)),
        lambda: processes.peer("bcdice", times, *EXPRESSIONS),
    )
    yield Figure("A `roll`, parsed each time", cold / rolls, "npm's bcdice", theirs / rolls, faster=8)
    yield Figure("A `roll` that was parsed before", warm / rolls, "npm's bcdice", theirs / rolls, faster=8)


def _roll(read: Callable[[str], Expression], times: int) -> None:
    """With the engine's own dice, each an HMAC."""
    for index in range(times):
        for text in EXPRESSIONS:
            expression, slot = read(text), Slot(1, "", "roll", "", index)
            faces = [engine_face(b"seed", slot, die, sides) for count, sides in expression.dice for die in range(count)]
            expression.text(faces)
