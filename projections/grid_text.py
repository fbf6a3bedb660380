"""The grid for a terminal. All but the pieces' tokens is ASCII, which is as wide on every console."""

from collections.abc import Sequence
from itertools import pairwise

from keeperlog.domain.grid import Direction, Square, Terrain, column_name, coordinates, square_at
from keeperlog.projections.grid import GridView, Piece
from keeperlog.projections.players.sight import PARTY
from keeperlog.projections.terms import term
from keeperlog.projections.text import PAGE_WIDTH, Line, Span, Style, flowed, line, padded, trimmed, width
from keeperlog.projections.wording import Lang, say

ARROWS: dict[Direction, str] = {"north": "^", "east": ">", "south": "v", "west": "<"}

_TERRAIN: dict[Terrain, str] = {"wall": "###", "pillar": "(#)", "low": "===", "water": "~~~", "pit": "[ ]"}
_FLOOR, _THING, _DOWN, _GAP = " . ", " * ", "x", " : "
_MOST_ROWS = 24
_MARGIN = 4  # squares kept around the pieces of a map that must be cropped


def grid_text(grid: GridView, lang: Lang, columns: int = PAGE_WIDTH) -> list[Line]:
    on_top = {piece.at: piece for piece in sorted(grid.pieces, key=lambda piece: (not piece.borne, not piece.down))}
    label = len(str(grid.rows)) + 1
    room = columns - label
    tight = grid.columns * 4 > room >= grid.columns * 3 and all(width(piece.token) < 3 for piece in grid.pieces)
    cell = 3 if tight else 4
    spots = [coordinates(square) for square in on_top or grid.terrain]
    across = _kept(grid.columns, {column for column, _ in spots}, room // cell)
    down = _kept(grid.rows, {row for _, row in spots}, _MOST_ROWS)

    letters = ("" if column is None else f" {column_name(column)}" for column in across)
    lines = [line(" " * label, *(letter.ljust(cell) for letter in letters), style="dim")]
    for row in down:
        if row is None:
            lines.append(line(" " * label, _GAP.ljust(cell) * len(across), style="dim"))
            continue
        cells = (Span(_GAP, "dim") if at is None else _cell(grid, on_top, square_at(at, row)) for at in across)
        lines.append(line(Span(f"{row + 1:>{label - 1}} ", "dim"), *(padded(each, cell) for each in cells)))
    cropped = (across, down) != (list(range(grid.columns)), list(range(grid.rows)))
    return [*map(trimmed, lines), *_legend(grid, cropped, lang, columns)]


def side_style(side: str) -> Style:
    return "party" if side == PARTY else "enemy"


def _cell(grid: GridView, on_top: dict[Square, Piece], square: Square) -> Span:
    if piece := on_top.get(square):
        mark = _DOWN if piece.down else ARROWS[piece.facing]
        token = f" {piece.token}" if width(piece.token) == 1 else piece.token
        return Span(token + mark, "dim" if piece.down or piece.unseen else side_style(piece.side))
    if terrain := grid.terrain.get(square):
        return Span(_TERRAIN[terrain])
    return Span(_THING, "warn") if square in grid.things else Span(_FLOOR, "dim")


def _kept(size: int, wanted: set[int], most: int) -> Sequence[int | None]:
    """The rows or columns to draw: those wanted, and as much around them as fits. None is a stretch left out."""
    if size <= most:
        return list(range(size))
    for margin in range(_MARGIN, -1, -1):
        near = {at + step for at in wanted or {0} for step in range(-margin, margin + 1) if 0 <= at + step < size}
        if len(kept := _with_gaps(sorted(near))) <= most:
            return kept
    return _with_gaps(sorted(wanted))[:most]


def _with_gaps(indices: list[int]) -> list[int | None]:
    kept: list[int | None] = [indices[0]]
    for previous, index in pairwise(indices):
        if index - previous > 1:
            kept.append(previous + 1 if index - previous == 2 else None)
        kept.append(index)
    return kept


def _legend(grid: GridView, cropped: bool, lang: Lang, columns: int) -> list[Line]:
    kinds = set(grid.terrain.values())
    keys = [f"{mark} {term(lang, 'word', kind)}" for kind, mark in _TERRAIN.items() if kind in kinds]
    if grid.things:
        keys.append(f"{_THING.strip()} {say(lang, 'scene.legend_thing')}")
    if any(piece.down for piece in grid.pieces):
        keys.append(f"{_DOWN} {say(lang, 'scene.legend_down')}")
    if cropped:
        keys.append(say(lang, "scene.cropped", columns=grid.columns, rows=grid.rows))
    return flowed("   ", (Span(key, "dim") for key in keys), "   ", columns)
