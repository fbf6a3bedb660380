"""SNEAK: creeping up on someone."""

import pytest

from tests.rules.table import given

PAIR = """
add Mio dex=13 sneak=80 punch=60 handgun=60 --at H7
add Brute dex=5 --side enemy --at G7
"""


@pytest.mark.rule("SNEAK-1", "MOVE-4")
def test_sneaking_halves_the_move_and_pays_for_it_like_an_attack():
    table = given(PAIR, "start")
    assert table.refuses("sneak --to O7") == "MOVE-2"
    assert table.when("sneak --to N7").targets("sneak") == [75]
    assert (table.refuses("move O7"), table.refuses("sneak"), table.state.turn) == ("MOVE-2", "SNEAK-1", "Mio")


@pytest.mark.rule("SNEAK-1")
def test_no_sneaking_after_more_than_half_the_move():
    table = given(PAIR, "terrain low N6:O6", "start")
    assert table.given("hide --to O7").refuses("sneak") == "SNEAK-1"
    assert table.given("next", "rule Mio at=H7", "hide --to N7").when("sneak").targets("sneak") == [75]


@pytest.mark.rule("SNEAK-1")
@pytest.mark.parametrize(("moved", "target"), [(4, 99), (5, 97)])
def test_the_roll_has_a_ceiling_of_ninety_nine(moved, target):
    table = given(PAIR, "rule Mio sneak=102", "start", options="--simple")
    assert table.when(f"sneak --moved {moved}").targets("sneak") == [target]


@pytest.mark.rule("SNEAK-2")
@pytest.mark.parametrize(("sneak", "bonus"), [(49, 0), (50, 5), (69, 5), (70, 10), (89, 10), (90, 15)])
@pytest.mark.parametrize("square", ["H7", "G6"])
def test_a_blow_from_behind_or_a_flank_gains_by_the_skill(sneak, bonus, square):
    table = given(PAIR, f"rule Mio sneak={sneak} at={square}", "start", "sneak --roll 40")
    assert table.when("attack Brute").targets("hit") == [60 + bonus]


@pytest.mark.rule("SNEAK-2", cited=False)
@pytest.mark.parametrize(
    ("lines", "target"),
    [
        ("sneak --roll 81", 60), ("sneak --to F7 --roll 40", 60), ("sneak --roll 40\nnext", 60),
        ("rule Brute body=formless\nsneak --roll 40", 60), ("give Mio revolver\nsneak --to K7 --roll 40", 60),
        ("rule Mio punch=94\nsneak --roll 40", 99), ("rule Mio punch=94 at=M7\nsneak --to H7 --roll 40", 94),
    ],
)  # fmt: skip
def test_where_the_bonus_fails_or_meets_its_ceiling(lines, target):
    assert given(PAIR, "start", lines).when("attack Brute").targets("hit") == [target]
