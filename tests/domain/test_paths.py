"""The pathfinder, against a plain flood fill."""

from itertools import pairwise

from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from keeperlog.domain.model.grid import Grid, distance
from keeperlog.domain.rules.movement.paths import nearest_free, shortest_path
from tests.rules.table import given

GRID = Grid(7, 6)
ALL = GRID.area("A1:G6")
SQUARES = st.sampled_from(ALL)


def flooded(closed, start, goal):
    reached = {start}
    for steps in range(len(ALL)):
        if goal in reached:
            return steps
        reached |= {beside for square in reached for beside in GRID.neighbours(square)} - closed
    return None


@settings(max_examples=300, deadline=None)
@for_all(st.sets(SQUARES, min_size=6, max_size=18), SQUARES, SQUARES)
def test_a_path_is_open_unbroken_and_shortest(closed, start, goal):
    path = shortest_path(GRID, closed, start, goal)
    assert (None if path is None else len(path)) == flooded(closed, start, goal)
    if path:
        assert (path[-1], closed & set(path)) == (goal, set())
        assert all(distance(*step) == 1 for step in pairwise((start, *path)))


def test_a_free_square_is_on_this_side_of_a_wall_while_there_is_room():
    table = given("terrain wall B1:B4 A4", "add Imp --count 2 --at A1:A2")
    assert nearest_free(table.state, "A1") == "A3"
    assert nearest_free(table.given("add Orc --at A3").state, "A1") == "C1"
