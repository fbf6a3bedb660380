"""`options` in a crowd, beside itself in an ordinary fight on the same map."""

from collections.abc import Iterator

from benchmarks.bench import Bench, fight
from benchmarks.figures import Figure, medians, timed
from keeperlog.domain.analysis.options import options
from keeperlog.domain.model.state import State

ORDINARY = 12


def measure(bench: Bench) -> Iterator[Figure]:
    crowd, turns = bench.scale.crowd, bench.scale.lines // 10
    crowded, ordinary = _turns(crowd, turns), _turns(ORDINARY, turns)
    many, few = medians(bench.scale.repeats, lambda: _ask(crowded), lambda: _ask(ordinary))
    yield Figure(f"`options` at {crowd} combatants", many, f"at {ORDINARY}", few, at_most=12)


def _turns(combatants: int, wanted: int) -> list[State]:
    """Moments when someone is to act, spread over the first rounds of several fights, while most still stand."""
    states = [
        outcome.state
        for seed in range(1, 2 + wanted // 25)
        for outcome in fight(50 + 5 * combatants, combatants, seed)
        if outcome.state.turn and not outcome.state.hits and outcome.state.round <= 2
    ]
    return states[:: max(len(states) // wanted, 1)]


def _ask(states: list[State]) -> float:
    return timed(lambda: [len(options(state)) for state in states]) / len(states)
