"""Which line a shot takes, who is in its way, and who may be hit by a miss (SHOOT-4 to SHOOT-6)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import floor, hypot

from msgspec import Struct

from keeperlog.domain.model.combatant import Combatant
from keeperlog.domain.model.grid import STOPS_SHOTS, Direction, Grid, Square, coordinates, offset, square_at
from keeperlog.domain.model.state import State

_ENDS = tuple(product((0, -1 / 3, 1 / 3), repeat=2))  # middle to middle first
_STOPPING = frozenset(STOPS_SHOTS)
_GRAZE = 1e-9  # a line that only touches a corner does not cross the square's inside


class LineOfFire(Struct, frozen=True):
    walled: bool = False
    squares: tuple[Square, ...] = ()  # between the shooter's and the target's
    blocker: Combatant | None = None
    cost: int = 0


def line_past(others: Iterable[Combatant], target: Combatant, squares: tuple[Square, ...] = ()) -> LineOfFire:
    """Of several in the way, the worst counts."""
    blocker = max(others, key=lambda other: other.profile, default=None)
    if blocker is None:
        return LineOfFire(False, squares)
    larger_by = max(target.profile - blocker.profile, 0)
    return LineOfFire(False, squares, blocker, max(50 - 5 * larger_by, 0))


def best_line(state: State, shooter: Combatant, start: Square, target: Combatant) -> LineOfFire:
    assert state.grid
    assert target.at
    best = LineOfFire(walled=True)
    for squares in _open_lines(state.grid, start, target.at):
        crossed = set(squares) - {shooter.at}
        there = [other for other in state.combatants.values() if other.at in crossed]
        standing = [other for other in there if not (other.unseen or "prone" in other.conditions or other.gone)]
        line = line_past(standing, target, squares)
        if line.blocker is None:
            return line
        if best.walled or line.cost < best.cost:
            best = line
    return best


def walled(grid: Grid, start: Square, end: Square) -> bool:
    return next(_open_lines(grid, start, end), None) is None


def _open_lines(grid: Grid, start: Square, end: Square) -> Iterator[tuple[Square, ...]]:
    tried = set()  # most of the lines cross the same squares
    for ends in _ENDS:
        if (squares := _crossed(start, end, ends)) not in tried:
            tried.add(squares)
            if _STOPPING.isdisjoint(map(grid.terrain.get, squares)):
                yield squares


def bystanders(state: State, shooter: Combatant, target: Combatant, line: LineOfFire) -> list[Combatant]:
    """On the line, or a square to the target's left or right. On a true diagonal any side is left or right."""
    assert state.grid
    assert shooter.at
    assert target.at
    across, down = map(abs, offset(shooter.at, target.at))
    sides: list[Direction] = []
    if across >= down:
        sides += ("north", "south")
    if down >= across:
        sides += ("east", "west")
    at_risk = {*line.squares, *(state.grid.step(target.at, side) for side in sides)} - {shooter.at, None}
    return [other for other in state.combatants.values() if other.at in at_risk and not other.gone]


@lru_cache(maxsize=16384)
def _crossed(start: Square, end: Square, ends: tuple[float, float]) -> tuple[Square, ...]:
    column, row = coordinates(start)
    return tuple(square_at(column + x, row + y) for x, y in _crossed_from_origin(*offset(start, end), *ends))


@lru_cache(maxsize=16384)
def _crossed_from_origin(across: int, down: int, start_aside: float, end_aside: float) -> tuple[tuple[int, int], ...]:
    length = hypot(across, down) or 1
    aside_x, aside_y = -down / length, across / length
    x, y = 0.5 + aside_x * start_aside, 0.5 + aside_y * start_aside
    run, rise = across + aside_x * (end_aside - start_aside), down + aside_y * (end_aside - start_aside)
    borders = [(border - x) / run for border in range(min(across, 0) + 1, max(across, 0) + 1)]
    borders += [(border - y) / rise for border in range(min(down, 0) + 1, max(down, 0) + 1)]
    middles = [(enters + leaves) / 2 for enters, leaves in pairwise(sorted(borders)) if leaves - enters > _GRAZE]
    return tuple((floor(x + run * middle), floor(y + rise * middle)) for middle in middles)
