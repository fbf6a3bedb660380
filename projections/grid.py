"""The grid: terrain, pieces and what lies on the floor."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from msgspec import Struct

from keeperlog.domain.grid import Direction, Square, Terrain
from keeperlog.domain.names import fold
from keeperlog.domain.state import State

_NUMBERED = re.compile(r"\D.*?(\d{1,2})")
# Kana and kanji are two columns wide in every terminal, as ASCII is one. Other scripts vary, and would bend the rows.
_STEADY = re.compile(r"[0-9A-Z\u3041-\u3093\u30a1-\u30f6\u4e00-\u9fff]")


class Piece(Struct, frozen=True):
    name: str
    token: str  # one to three characters that stand for it on the grid
    side: str
    at: Square
    facing: Direction
    down: bool  # out of the fight, for now or for good
    unseen: bool
    borne: bool  # carried, or ridden: it shares another's square


class GridView(Struct, frozen=True):
    columns: int
    rows: int
    terrain: dict[Square, Terrain]
    pieces: tuple[Piece, ...]
    things: dict[Square, list[str]]


def grid_of(state: State) -> GridView | None:
    """None in simple combat. `state` is already as the viewer knows it."""
    if state.grid is None:
        return None
    tokens = tokens_for(state.combatants)
    borne = {bond.other for bond in state.bonds if bond.kind in ("carry", "ride")}
    pieces = tuple(
        Piece(name, tokens[name], each.side, each.at, each.facing, not each.active, each.unseen, name in borne)
        for name, each in state.combatants.items()
        if each.at
    )
    things: dict[Square, list[str]] = {}
    for dropped in state.floor:
        if dropped.at:
            things.setdefault(dropped.at, []).append(dropped.item.name)
    return GridView(state.grid.columns, state.grid.rows, state.grid.terrain, pieces, things)


def tokens_for(names: Iterable[str]) -> dict[str, str]:
    """A different token for each name. One who joins later changes no one else's."""
    return dict(_tokens(tuple(names)))


@lru_cache(maxsize=256)
def _tokens(names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    by_token: dict[str, str] = {}
    for name in names:
        by_token[next(token for token in _candidates(name) if token not in by_token)] = name
    return tuple((name, token) for token, name in by_token.items())


def _candidates(name: str) -> Iterator[str]:
    folded = fold(name).upper()
    first, *others = [letter for letter in _STEADY.findall(folded) if _in_cp932(letter)] or ["X"]
    wide = not first.isascii()
    if numbered := _NUMBERED.fullmatch(folded):
        number = str(int(numbered[1]))
        yield number if wide and len(number) > 1 else first + number
    if wide:
        yield first
        yield from (first + other if other.isascii() else other for other in others)
    else:
        yield from (first + other for other in others or [""])
    yield from (f"{first}{number}" for number in range(2, 10))
    yield from map(str, count(1))


def _in_cp932(letter: str) -> bool:
    return letter.isascii() or bool(letter.encode("cp932", "ignore"))
