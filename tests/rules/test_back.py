import pytest

from tests.rules.duels import rook_first

rule = pytest.mark.rule


@rule("BACK-1")
def test_the_30_comes_off_after_the_division():
    table = rook_first(mio="dodge=88 facing=west", rook="attacks=claw,bite")
    assert table.when("attack Mio --all --react dodge --roll hit=20,20 --roll dodge=13,13").targets("dodge") == [58, 14]


@rule("BACK-1", cited=False)
@pytest.mark.parametrize(
    ("mio", "square", "target"),
    [("", "C10", 34), ("", "C11", 64), ("", "J4", 64), ("", "P10", 64), ("body=formless", "C10", 64)],
)
def test_only_the_straight_line_behind_a_body_with_a_front_counts(mio, square, target):
    table = rook_first("give Rook revolver", mio=mio, rook=f"at={square}")
    assert table.when("attack Mio --react dodge --roll hit=15 --roll dodge=30").targets("dodge") == [target]
    assert table["Mio"].facing == "east"


@rule("BACK-1")
@pytest.mark.parametrize("options", ["", "--simple"])
def test_an_attacker_can_ask_for_the_rear(options):
    result = rook_first(options=options).when("attack Mio --from behind --react dodge --roll hit=20 --roll dodge=30")
    assert result.targets("dodge") == [34]


def from_behind(keys):
    table = rook_first("give Mio small-club", "effect Mio Omen skill=40 iai=40", mio=f"facing=west {keys}")
    return table.given("declare Mio parry Rook", "attack Mio --roll hit=20")


@rule("BACK-2")
def test_a_parry_from_behind_needs_60():
    assert from_behind("club=59").refuses("parry --with small-club") == "BACK-2"
    assert from_behind("club=60").when("parry --with small-club --roll parry=25").targets("parry") == [30]


@rule("BACK-2")
@pytest.mark.parametrize("art", ["budo-grappling", "iai"])
@pytest.mark.parametrize(("skill", "cost"), [(79, 30), (80, 20), (90, 20), (91, 10)])
def test_a_natural_mastery_lessens_the_penalty(art, skill, cost):
    table = from_behind(f"club=74 {art}={skill}")
    assert table.when("parry --with small-club --roll parry=25").targets("parry") == [74 - cost]
