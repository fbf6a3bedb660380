import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule

PAIR = "attack Rook --dual --roll hit=90,90"


def two(*lines, main="butcher-knife", off="knife", mio="", rook=""):
    hands = f"give Mio {main}", f"give Mio {off} --in off-hand"
    return mio_first("weapon tanto --like knife skill=tanto", *hands, *lines, mio=f"knife=75 str=12 {mio}", rook=rook)


@rule("DUAL-1")
@pytest.mark.parametrize(
    ("off", "short", "enough", "targets"),
    [
        ("knife", "knife=59", "knife=60", [40, 40]),
        ("tanto", "skill:tanto=59", "skill:tanto=60", [55, 40]),
        ("knife", "str=11", "str=12", [55, 55]),
        ("fighting-knife", "str=14", "str=15", [55, 55]),
    ],
)
def test_it_takes_skill_and_strength(off, short, enough, targets):
    assert two(off=off, mio=short).refuses(PAIR) == "DUAL-1"
    assert two(off=off, mio=enough).when(PAIR).targets("hit") == targets


@rule("DUAL-1", cited=False)
def test_a_fighting_knife_in_the_main_hand_takes_no_more():
    assert two(main="fighting-knife").when(PAIR).targets("hit") == [55, 55]


@rule("DUAL-1")
@pytest.mark.parametrize("off", ["small-club", "revolver", "flashlight"])
def test_both_are_short_blades(off):
    assert two(off=off, mio="club=75").refuses(PAIR) == "DUAL-1"


@rule("DUAL-1")
@pytest.mark.parametrize("weapon", ["kick", "grapple"])
def test_the_pair_is_made_with_those_blades(weapon):
    assert two(mio=f"{weapon}=80").refuses(f"{PAIR} --with {weapon}") == "DUAL-1"


@rule("DUAL-2")
def test_holding_two_costs_every_attack_and_dodge_until_one_is_dropped():
    for line, hit, dodge in [("", 55, 44), ("drop knife", 75, 64)]:
        table = two().given(line)
        assert table.when("attack Rook --roll hit=90").targets("hit") == [hit]
        assert table.when("attack Mio --react dodge --roll hit=20 --roll dodge=30").targets("dodge") == [dodge]


@rule("DUAL-2", "PARRY-9")
def test_the_main_hand_parries_unchanged_and_is_the_one_to_break():
    table = two("give Rook tachi", rook="katana=60").given("declare Mio parry Rook", "pass", "attack Mio --roll hit=20")
    assert table.refuses("parry --with knife") == "DUAL-2"
    result = table.when("parry --roll parry=40 --roll damage=7,8")
    assert (result.targets("parry"), result.damage("Mio"), table.hands("Mio")) == ([75], [3], ["knife"])


@rule("DUAL-3", "DODGE-3", cited=False)
@pytest.mark.parametrize(
    ("rolls", "levels", "damage"),
    [("30,30", ["success"] * 2, [7, 4]), ("97,3", ["fumble", "critical"], [4]), ("30,56", ["success", "failure"], [7])],
)
def test_each_hand_rolls_and_the_off_hand_has_half_the_bonus(rolls, levels, damage):
    table = two(mio="str=17 siz=17")
    assert table.when(f"attack Rook --dual --roll hit={rolls}").levels("hit") == levels
    assert table.when("dodge --roll dodge=90 --roll damage=2,2 --roll db=5,5").damage("Rook") == damage


@rule("DUAL-3")
def test_each_special_costs_the_dodge_20_up_to_half_of_it():
    for dodge, rolls, target in [
        (90, "12,12", 90),
        (90, "12,11", 70),
        (90, "3,11", 50),
        (66, "3,11", 33),
        (30, "11,90", 15),
    ]:
        result = two(rook=f"dodge={dodge}").when(f"attack Rook --dual --react dodge --roll hit={rolls} --roll dodge=12")
        assert result.targets("dodge") == [target]


@rule("DUAL-4", cited=False)
@pytest.mark.parametrize(("boost", "target"), [(15, 70), (43, 98), (45, 99)])
def test_an_effect_helps_both_hands_hit_and_the_main_hand_hurt(boost, target):
    result = two(f"effect Mio Omen skill={boost} damage=3").when(
        "attack Rook --dual --react take --roll hit=50,50 --roll damage=1,1"
    )
    assert (result.targets("hit"), result.damage("Rook")) == ([target] * 2, [4, 1])
