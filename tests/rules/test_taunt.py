"""TAUNT: drawing an enemy's attacks."""

import pytest

from tests.rules.table import given

TRIO = """
add Brute dex=15 --side enemy --at G7
add Mio dex=12 int=13 --at F7
add Sota dex=6 --at G8
start
"""


@pytest.mark.rule("TAUNT-1")
@pytest.mark.parametrize(("how", "invited"), [("--roll 65", ["TAUNT-1"]), ("--roll 66", []), ("--sure", ["TAUNT-1"])])
def test_a_taunt_works_out_of_turn_on_an_idea_roll_or_the_keepers_word(how, invited):
    table = given(TRIO)
    assert table.when(f"taunt Brute --by Mio {how}").invited == invited
    assert table.when("attack Sota --roll hit=80").invited == invited
    assert table.state.turn == "Mio"


@pytest.mark.rule("TAUNT-1")
@pytest.mark.parametrize(
    ("then", "target"), [("", "Mio"), ("rule Brute taunted=no\n" * 2, "Sota"), ("rule Mio unconscious=yes", "Sota")]
)
def test_the_keeper_is_not_reminded_once_the_taunt_is_met_or_over(then, target):
    table = given(TRIO, "taunt Brute --by Mio --sure", then)
    assert table.when(f"attack {target} --roll hit=80").invited == []


@pytest.mark.rule("TAUNT-1", "TURN-5")
def test_a_taunt_counts_as_a_light_action_even_after_the_turn():
    table = given(TRIO, "pass", "pass", "taunt Brute --by Mio\n" * 2)
    assert table.refuses("taunt Brute --by Mio") == "TURN-5"


@pytest.mark.rule("TAUNT-1")
@pytest.mark.parametrize(("first", "second"), [("sneak", "taunt Mio"), ("taunt Mio", "sneak")])
def test_no_taunting_and_sneaking_in_one_round(first, second):
    table = given(TRIO, first)
    assert table.refuses(second) == "TAUNT-1"
    assert table.given("next", second)["Brute"].spent.lights == 1


@pytest.mark.rule("MOVE-7")
def test_a_taunt_needs_someone_else_who_is_there():
    table = given(TRIO, "rule Mio unseen=yes", "rule Sota dead=yes")
    assert {table.refuses(f"taunt {name}") for name in ("Brute", "Mio", "Sota")} == {"MOVE-7"}
