"""HIDE: taking shelter behind something."""

import pytest

from tests.rules.table import given

PAIR = """
add Mio dex=13 hide=60 dodge=55 --at F7
add Brute dex=5 --side enemy --at G7
terrain low E7
"""


@pytest.mark.rule("HIDE-1")
@pytest.mark.parametrize("terrain", ["water E7", "pit E7", "clear E7"])
@pytest.mark.parametrize("shelter", ["wall F6", "pillar F8", "low E7"])
def test_hiding_takes_an_obstacle_on_any_side(terrain, shelter):
    table = given(PAIR, f"terrain {terrain}", "terrain wall E6", "start")
    assert table.refuses("hide") == "HIDE-1"
    assert table.given(f"terrain {shelter}", "hide --roll 60")["Mio"].conditions == ("hidden",)


@pytest.mark.rule("HIDE-1", cited=False)
@pytest.mark.parametrize(
    ("keys", "target"), [("siz=9", 65), ("siz=10", 60), ("siz=16", 60), ("siz=17", 55), ("siz=17 crouching=yes", 65)]
)
def test_the_roll_goes_by_size(keys, target):
    table = given(PAIR, f"rule Mio {keys}", "start")
    assert table.when(f"hide --roll {target + 1}").targets("hide") == [target]
    assert "hidden" not in table["Mio"].conditions


@pytest.mark.rule("HIDE-1", "MOVE-4")
def test_hiding_comes_between_a_move_and_its_attack_and_lasts_until_the_next_move():
    table = given(PAIR, "rule Mio at=F1", "start", "hide --to F7 --roll 40")
    assert table.when("attack Brute --roll hit=80").targets("hit") == [45]
    assert table.given("next")["Mio"].conditions == ("hidden",)
    assert table.given("move F8")["Mio"].conditions == ()


def hidden_dodge(keys, options=""):
    table = given(PAIR, f"rule Mio {keys}", "start", f"hide --roll 30 {options}", "pass", "attack Mio --roll hit=30")
    return table.when("dodge").targets("dodge")


@pytest.mark.rule("HIDE-2")
def test_the_dodge_gains_by_the_hide_skill():
    gains = {49: 0, 50: 5, 69: 5, 70: 10, 89: 10, 90: 15}
    assert {hide: hidden_dodge(f"hide={hide}")[0] - 55 for hide in gains} == gains


@pytest.mark.rule("HIDE-2")
def test_the_gain_needs_a_dodge_of_fifty_and_stops_at_ninety_five():
    assert [hidden_dodge(f"dodge={dodge}") for dodge in (49, 50, 93)] == [[49], [55], [95]]


@pytest.mark.rule("HIDE-2")
def test_the_keepers_value_replaces_the_tables():
    assert hidden_dodge("hide=90", "--bonus 20") == [75]


@pytest.mark.rule("HIDE-3")
@pytest.mark.parametrize("line", ["hide --roll 40", "sneak --roll 9"])
def test_sharp_eyes_may_see_through(line):
    assert given(PAIR, "rule Brute spot-hidden=49", "start").when(line).invited == []
    assert given(PAIR, "rule Brute spot-hidden=50", "start").when(line).invited == ["HIDE-3"]
