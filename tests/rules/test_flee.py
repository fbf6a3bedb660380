"""FLEE: leaving the fight."""

import pytest

from tests.rules.table import given

CHASE = """
add Mio dex=12 initiative=30 martial-arts=60 --at F7
add Brute dex=9 --side enemy --at G7
add Hound dex=16 --side enemy --at P7
"""


@pytest.mark.rule("FLEE-1")
@pytest.mark.parametrize(
    ("before", "target"),
    [
        ("", 65), ("rule Hound at=F8", 30), ("rule Brute at=G8", 30), ("rule Brute unconscious=yes", 30),
        ("rule Hound at=F8 unseen=yes", 65), ("rule Hound at=F8\ndeclare Mio all-out-move", 90),
    ],
)  # fmt: skip
def test_flight_is_against_the_quickest_adjacent_enemy_or_else_the_quickest(before, target):
    table = given(CHASE, "start", before)
    assert table.when(f"flee --roll {target}").targets("contest") == [target]
    assert (table["Mio"].conditions, table["Mio"].at) == (("fled",), None)
    assert table.refuses("taunt Brute --by Mio") == "FLEE-1"


@pytest.mark.rule("FLEE-1")
def test_after_a_failure_one_can_only_dodge():
    table = given(CHASE, "start")
    assert table.when("flee --roll 66").invited == ["FLEE-1"]
    assert table.refuses("crouch --by Mio") == table.refuses("taunt Brute --by Mio") == "FLEE-1"
    assert table.given("pass", "attack Mio --roll hit=30").refuses("parry --with martial-arts") == "FLEE-1"
    assert table.when("dodge").targets("dodge") == [24]


@pytest.mark.rule("FLEE-1")
def test_with_no_one_to_give_chase_there_is_no_roll():
    table = given(CHASE, "rule enemy dead=yes", "start")
    assert (table.when("flee").checks("contest"), table["Mio"].conditions) == ([], ("fled",))


@pytest.mark.rule("FLEE-2")
def test_no_flight_when_closed_in_on_four_sides():
    table = given(CHASE, "terrain wall F6 E7", "rule Hound at=F8", "start")
    assert table.refuses("flee") == "FLEE-2"
    assert table.given("terrain clear E7").when("flee").targets("contest") == [30]


@pytest.mark.parametrize("lines", ["rule Mio fled=yes\nrule Mio fled=no", "effect Mio rout fled=yes rounds=1\nnext"])
def test_whoever_comes_back_has_a_square_to_stand_on(lines):
    assert given(CHASE, "start", lines, "next", "move B11")["Mio"].at == "B11"
