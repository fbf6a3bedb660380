"""CROUCH: keeping low."""

import pytest

from tests.rules.table import given

TRIO = """
add Mio dex=14 siz=14 dodge=71 kick=71 headbutt=71 martial-arts=63 budo-striking=63 iai=63 katana=71 --at F7
add Brute dex=9 hp=30 --side enemy --at G7
add Sota dex=6 handgun=80 --at B7
"""


@pytest.mark.rule("CROUCH-1")
@pytest.mark.parametrize(("answer", "target"), [("dodge", 35), ("parry --with martial-arts", 31)])
def test_a_croucher_defends_at_half(answer, target):
    table = given(TRIO, "start", "crouch --main", "attack Mio --roll hit=30")
    assert table.when(answer).targets(answer.split()[0]) == [target]


@pytest.mark.rule("CROUCH-1")
@pytest.mark.parametrize("means", ["kick", "headbutt --art martial-arts"])
def test_melee_from_a_crouch_is_at_half(means):
    assert given(TRIO, "start", "crouch").when(f"attack Brute --with {means}").targets("hit") == [35]


@pytest.mark.rule("CROUCH-1", cited=False)
@pytest.mark.parametrize("means", ["kick --art martial-arts", "kick --art budo", "katana --art iai"])
def test_a_trained_kick_and_iai_lose_nothing(means):
    table = given(TRIO, "give Mio katana --in waist", "start", "crouch")
    assert table.when(f"attack Brute --with {means}").targets("hit") == [71]


@pytest.mark.rule("CROUCH-1", cited=False)
@pytest.mark.parametrize(("line", "target"), [("pass", 80 - 50), ("crouch --main", 80 - 20)])
def test_a_croucher_blocks_a_shot_with_a_third_of_their_siz(line, target):
    table = given(TRIO, "give Sota revolver", "start", line, "pass")
    assert table.when("attack Brute").targets("hit") == [target]


@pytest.mark.rule("CROUCH-2")
@pytest.mark.parametrize("lines", ["crouch", "attack Brute --roll hit=30\ntake\ncrouch --by Mio"])
def test_a_light_crouch_comes_before_or_straight_after_and_lasts_the_round(lines):
    table = given(TRIO, "start", lines)
    assert table.refuses("rise --by Mio") in ("CROUCH-2", "TURN-3")
    assert table.given("next")["Mio"].conditions == ("crouching",)
    assert (table.given("rise")["Mio"].conditions, table.state.turn) == ((), "Mio")


@pytest.mark.rule("TURN-3", "TURN-5")
def test_the_timing_is_relaxed_no_further_and_the_count_not_at_all():
    assert given(TRIO, "start", "pass", "pass").refuses("crouch --by Mio") == "TURN-3"
    assert given(TRIO, "start", "taunt Brute\n" * 2, "pass").refuses("crouch --by Mio") == "TURN-5"


@pytest.mark.rule("CROUCH-2")
def test_after_a_main_crouch_one_rises_at_any_later_point():
    table = given(TRIO, "start", "crouch --main", "pass", "rise --by Mio")
    assert (table["Mio"].conditions, table.state.turn) == ((), "Sota")
    assert table.refuses("rise") == table.given("rule Sota prone=yes").refuses("crouch") == "CROUCH-2"
