"""CARRY: lifting an ally."""

import pytest

from tests.rules.table import given

TRIO = """
add Mio dex=13 siz=12 dodge=70 martial-arts=60 --at F7
add Brute dex=9 --side enemy --at G7
add Sota dex=6 siz=14 --at F8
"""
LIFT = "start\ncarry Sota --allow CARRY-1 --mod +100"


@pytest.mark.rule("CARRY-1")
@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        ("job=clerk", 0), ("job=police", 1), ("job=firefighter", 2), ("job=soldier", 2),
        ("first-aid=49", 0), ("first-aid=50", 1), ("medicine=79", 1), ("medicine=80 first-aid=80", 2),
        ("grapple=49", 0), ("grapple=50", 1), ("grapple=69", 1), ("grapple=70", 2), ("grapple=89", 2),
        ("grapple=90", 3), ("job=police medicine=50 grapple=90", 5),
    ],
)  # fmt: skip
def test_lifting_is_str_and_three_bonuses_against_siz(keys, bonus):
    table = given(TRIO, f"rule Mio {keys}", "effect Mio zeal skill=30 first-aid=30", "start")
    assert table.when("carry Sota --roll 30").targets("contest") == [30 + 5 * bonus]
    assert (table["Mio"].conditions, table["Sota"].conditions, table["Sota"].at) == (("carrying",), ("carried",), "F7")


@pytest.mark.rule("CARRY-1")
def test_a_load_is_an_ally_at_most_ten_larger():
    table = given(TRIO, "rule Mio str=18", "rule Sota siz=23", "start")
    assert {table.refuses(f"carry {name}") for name in ("Sota", "Brute", "Mio")} == {"CARRY-1"}
    assert table.given("rule Sota siz=22 held=yes").refuses("carry Sota") == "GRAPPLE-3"
    assert table.given("rule Sota held=no").when("carry Sota").targets("contest") == [30]


@pytest.mark.rule("CARRY-1", cited=False)
@pytest.mark.parametrize(("roll", "squares"), [(30, ("F1", "F1")), (31, ("F7", "F8"))])
def test_a_carrier_moves_off_in_the_same_turn_if_the_lift_succeeds(roll, squares):
    table = given(TRIO, "start")
    assert table.refuses("carry Sota --to E1") == "MOVE-2"
    table.given(f"carry Sota --to F1 --roll {roll}")
    assert (table["Mio"].at, table["Sota"].at) == squares


@pytest.mark.rule("CARRY-2")
def test_a_carrier_can_only_move_at_half_and_dodge():
    table = given(TRIO, LIFT, "attack Mio --roll hit=30")
    assert table.refuses("parry --with martial-arts") == "CARRY-2"
    table.given("take --roll damage=1", "next")
    assert table.refuses("attack Brute") == table.refuses("crouch") == table.refuses("stand --by Sota") == "CARRY-2"
    assert table.refuses("move F14") == "MOVE-2"
    assert table.given("move F13")["Sota"].at == "F13"


@pytest.mark.rule("CARRY-2")
@pytest.mark.parametrize(("siz", "target"), [(6, 65), (7, 60), (17, 60), (18, 50), (22, 50)])
def test_the_carrier_dodges_for_both_by_the_size_of_the_load(siz, target):
    table = given(TRIO, f"rule Sota siz={siz}", LIFT, "attack Sota --roll hit=30")
    assert table.state.pending == "Mio"
    assert (table.when("dodge --roll 50").targets("dodge"), table["Sota"].hp) == ([target], 12)


@pytest.mark.rule("CARRY-2")
def test_a_load_is_put_down_on_a_free_square_within_the_move():
    table = given(TRIO, LIFT, "next")
    assert table.refuses("put-down F14") == table.refuses("put-down F12 --from F9") == "CARRY-2"
    assert [table.refusal(line).reason for line in ("put-down G7", "put-down")] == [
        "move.occupied",
        "aid.needs_a_square",
    ]
    table.given("put-down F13")
    assert [(table[name].at, table[name].conditions) for name in ("Mio", "Sota")] == [("F12", ()), ("F13", ())]
    assert table.given("next").refusal("put-down F11").reason == "aid.carries_nobody"


@pytest.mark.rule("CARRY-2")
def test_simple_combat_needs_no_square_to_put_down():
    assert given(TRIO, LIFT, "next", "put-down", options="--simple")["Sota"].conditions == ()


@pytest.mark.rule("CARRY-2")
@pytest.mark.parametrize("mishap", ["hurt Mio 20", "rule Mio prone=yes", "rule Mio paralysed=yes", "rule Sota at=A1"])
def test_a_load_that_is_dropped_gets_a_square_of_its_own(mishap):
    table = given(TRIO, LIFT, mishap)
    assert table["Sota"].at not in (None, table["Mio"].at, "G7")
    assert (table["Sota"].conditions, table.state.bonds) == ((), ())


@pytest.mark.rule("FLEE-1")
def test_the_load_flees_with_its_carrier():
    table = given(TRIO, LIFT, "next", "flee --roll 40")
    assert (table["Sota"].conditions, table["Sota"].at) == (("fled",), None)


@pytest.mark.rule("CARRY-2")
def test_not_even_the_keeper_lets_a_load_walk():
    table = given(TRIO, LIFT)
    assert table.refusal("move F9 --by Sota --allow CARRY-2,TURN-1").reason == "turn.carried"
