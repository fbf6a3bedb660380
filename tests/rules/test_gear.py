import pytest

from tests.rules.duels import mio_first, rook_first

rule = pytest.mark.rule

SKILLS = "punch=76 kick=76 headbutt=76 grapple=76 martial-arts=68"


def blow(table, weapon):
    result = table.when(f"attack Rook --with {weapon} --art martial-arts --react take --roll hit=40 --roll damage=1,3")
    return (*result.targets("hit"), *result.targets("art"), *result.damage("Rook"))


@rule("GEAR-1")
@pytest.mark.parametrize(("gear", "weapon"), [("safety-boots", "kick"), ("knuckles", "punch")])
@pytest.mark.parametrize(("level", "expected"), [(0, (71, 63, 5)), (1, (76, 68, 5)), (2, (76, 68, 6))])
def test_boots_and_knuckles_add_damage_at_a_cost_until_customised(gear, weapon, level, expected):
    assert blow(mio_first(f"give Mio {gear} --custom {level}", mio=SKILLS), weapon) == expected


@rule("GEAR-1")
def test_worn_they_cost_the_art_of_another_attack_and_packed_nothing():
    assert blow(mio_first("give Mio safety-boots", mio=SKILLS), "punch") == (76, 63, 4)
    assert blow(mio_first("give Mio safety-boots --in pack", mio=SKILLS), "kick") == (76, 68, 4)


@rule("GEAR-1")
def test_they_cost_an_arts_parry_and_not_a_weapons():
    for means, target in {"martial-arts": 58, "knife": 68}.items():
        table = rook_first("give Mio safety-boots", "give Mio knuckles", "give Mio knife", mio=f"{SKILLS} knife=68")
        table.given("declare Mio parry Rook", "attack Mio --roll hit=20")
        assert table.when(f"parry --with {means} --roll parry=40").targets("parry") == [target]


@rule("GEAR-1", "HURT-7")
@pytest.mark.parametrize(("kick", "art", "damage"), [(89, 90, 7), (90, 89, 7), (90, 90, 8)])
def test_mastery_adds_to_the_gear(kick, art, damage):
    table = mio_first("give Mio safety-boots --custom 2", mio=f"kick={kick} martial-arts={art}")
    assert blow(table, "kick")[-1] == damage


@rule("GEAR-2")
@pytest.mark.parametrize(("level", "damage"), [(0, 5), (1, 6), (2, 7)])
def test_a_helmet_adds_to_a_headbutt_at_no_cost(level, damage):
    assert blow(mio_first(f"give Mio helmet --custom {level}", mio=SKILLS), "headbutt") == (76, 68, damage)


@rule("GEAR-2")
def test_it_is_armour_for_the_head_alone():
    table = mio_first("give Mio revolver", "give Rook helmet", mio="handgun=70 at=F10", rook="armor=1")
    table.given("attack Rook --shots 2 --part head --roll hit=30,30")
    assert table.when("take --roll damage=6,6 --roll head=1").damage("Rook") == [6 + 3 - 1 - 4, 5]


@rule("GEAR-3")
def test_gloves_add_their_level_once():
    for level in (0, 1, 2):
        table = mio_first(f"give Mio grappling-gloves --custom {level}", mio=SKILLS)
        assert blow(table, "grapple") == (76, 68)
        result = table.given("next").when("hold hurt --art martial-arts --roll hit=40 --roll damage=1,3")
        assert result.damage("Rook") == [4 + level]
