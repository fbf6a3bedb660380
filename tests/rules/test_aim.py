import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule


def aiming(keys, weapon="automatic", options=""):
    return mio_first(f"give Mio {weapon}", mio=f"at=E10 {keys}", options=options).given("declare Mio aim")


@rule("AIM-1")
@pytest.mark.parametrize(
    ("weapon", "options", "target"), [("revolver", "", 108), ("rock", "", 108), ("bow", "--option aim-bonus=20", 98)]
)
def test_aiming_adds_to_a_shot_or_throw_with_no_ceiling(weapon, options, target):
    result = aiming("handgun=78 throw=78 bow=78", weapon, options).when("attack Rook --roll hit=98")
    assert (result.targets("hit"), result.levels("hit")) == ([target], ["success"])


@rule("AIM-1")
def test_100_still_fumbles_and_the_aim_ends_with_the_round():
    table = aiming("bow=90", "bow")
    assert table.when("attack Rook --roll hit=100").levels("hit") == ["fumble"]
    assert table.given("next").when("attack Rook --roll hit=93").targets("hit") == [90]


@rule("AIM-1")
@pytest.mark.parametrize(
    "line", ["move E9", "attack Rook --from I10", "attack Rook --with kick", "crouch", "attack Rook --reload"]
)
def test_one_who_aims_does_nothing_else(line):
    assert aiming("handgun=85 at=J10").refuses(line) == "AIM-1"


@rule("AIM-1")
def test_nor_defends():
    table = aiming("martial-arts=70 at=J10").given("pass", "attack Mio --roll hit=20")
    assert table.refuses("dodge") == table.refuses("parry --with martial-arts") == "AIM-1"


@rule("AIM-2")
@pytest.mark.parametrize(("skill", "flags", "target"), [(49, "", 94), (51, "", 95), (80, "--part head", 65)])
def test_point_blank_it_is_45_up_to_95_before_penalties(skill, flags, target):
    assert aiming(f"handgun={skill} at=J10").when(f"attack Rook {flags} --roll hit=40").targets("hit") == [target]


@rule("AIM-3")
@pytest.mark.parametrize(("luck", "saved"), [(60, True), (61, False)])
def test_luck_prevents_a_malfunction(luck, saved):
    table = aiming("handgun=75 pow=12")
    assert table.when(f"attack Rook --roll hit=98 --roll luck={luck}").targets("luck") == [60]
    assert (table.state.pending == "Rook", table["Mio"].in_hands[0].jam is None) == (saved, saved)


@rule("AIM-3", cited=False)
@pytest.mark.parametrize(("stance", "roll"), [("aim", 97), ("none", 98)])
def test_there_is_no_luck_under_the_number_or_without_aim(stance, roll):
    table = mio_first("give Mio automatic", mio="handgun=75 at=E10").given(f"declare Mio {stance}")
    assert table.when(f"attack Rook --roll hit={roll}").checks("luck") == []
