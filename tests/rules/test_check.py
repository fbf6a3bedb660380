import pytest

from keeperlog.domain import events as e
from tests.rules.duels import mio_first, rook_first, rules_of

rule = pytest.mark.rule


@rule("CHECK-1")
@pytest.mark.parametrize(
    ("roll", "level"),
    {1: "critical", 5: "critical", 6: "special", 12: "special", 13: "success", 63: "success", 64: "failure"}.items(),
)
def test_the_levels_of_a_roll(roll, level):
    assert mio_first(mio="kick=63").when(f"check Mio kick --roll {roll}").levels("check") == [level]


@rule("CHECK-1", "CHECK-5")
@pytest.mark.parametrize(
    ("options", "roll", "level"),
    [
        ("", 95, "failure"),
        ("", 96, "fumble"),
        ("--option critical=1", 1, "critical"),
        ("--option critical=1", 2, "special"),
        ("--option critical=1", 99, "failure"),
        ("--option critical=1", 100, "fumble"),
    ],
)
def test_criticals_and_fumbles_invite_a_ruling(options, roll, level):
    table = mio_first(options=options).given("check Rook kick --roll 100")
    result = table.when(f"check Mio punch --roll {roll}")
    assert result.levels("check") == [level]
    assert result.invited == ["CHECK-5"] * (level in ("critical", "fumble"))


@rule("CHECK-1")
def test_a_low_roll_over_the_target_is_no_critical():
    assert mio_first(mio="kick=3").when("check Mio kick --roll 4").levels("check") == ["failure"]


@rule("CHECK-2")
@pytest.mark.parametrize(
    ("boost", "mod", "target"),
    [(0, 0, 95), (0, -2, 95), (0, -4, 94), (0, 10, 95), (20, 0, 99), (20, -20, 98), (-1, 0, 95)],
)
def test_the_ceiling_comes_last_and_only_a_bonus_raises_it(boost, mod, target):
    table = mio_first(f"effect Mio Omen skill={boost}", mio="punch=98")
    assert table.when(f"attack Rook --mod {mod} --roll hit=50").targets("hit") == [target]


@rule("CHECK-2")
def test_effects_then_bonuses_then_fractions_then_penalties():
    table = mio_first("effect Mio Omen skill=12", mio="headbutt=62 siz=15 facing=north")
    (check,) = table.when("attack Rook --with headbutt --sideways --part arm --mod 4 --roll hit=90").checks("hit")
    assert check.target == (62 + 12 + 5) * 2 // 3 - 15 + 4
    assert rules_of(check) == ["CHECK-1", "EFFECT-1", "ART-6", "SIDE-1", "HURT-6", "CHECK-2"]


@rule("CHECK-3", cited=False)
@pytest.mark.parametrize(
    ("roll", "hit", "art"), [(35, "success", "success"), (36, "failure", "success"), (56, "failure", "failure")]
)
def test_one_roll_meets_two_targets_and_modifiers_touch_the_attack_alone(roll, hit, art):
    table = mio_first(mio="punch=75 martial-arts=55")
    result = table.when(f"attack Rook --art martial-arts --part head --mod -10 --roll hit={roll}")
    assert (result.targets("hit"), result.targets("art")) == ([35], [55])
    assert (result.levels("hit"), result.levels("art")) == ([hit], [art])
    assert len(result.of(e.DiceRolled)) == 1


@rule("CHECK-4")
@pytest.mark.parametrize(
    ("strength", "target", "roll", "pinned"),
    [(2, 0, None, False), (3, 5, 50, False), (12, 50, 50, True), (21, 95, 50, True), (22, 100, None, True)],
)
def test_a_contest_is_rolled_only_while_in_doubt(strength, target, roll, pinned):
    table = mio_first(rook="str=12").given("attack Rook --with grapple --react take --roll hit=20", "next")
    (check,) = table.given(f"rule Mio str={strength}").when("hold pin --roll contest=50").checks("contest")
    assert (check.target, check.roll, table.state.pinned("Rook")) == (target, roll, pinned)


def parried(roll, *lines, mio="", rook=""):
    table = rook_first(*lines, mio=f"martial-arts=75 {mio}", rook=rook)
    return table.given("attack Mio --roll hit=25", f"parry --with martial-arts --roll parry={roll}")


@rule("CHECK-5")
@pytest.mark.parametrize("roll", [2, 15])
def test_a_special_parry_earns_one_counter_that_costs_no_action(roll):
    table = parried(roll)
    assert table.when("counter --react take --roll hit=30 --roll damage=3").damage("Rook") == [3]
    assert table.refuses("counter --by Mio") == "CHECK-5"
    assert table.when("attack Rook --roll hit=70").targets("hit") == [50]


@rule("CHECK-5")
def test_an_ordinary_parry_earns_none():
    assert parried(16).refuses("counter --by Mio") == "CHECK-5"


@rule("CHECK-5")
@pytest.mark.parametrize("line", ["pass", "next"])
def test_a_counter_lapses_unless_taken_at_once(line):
    assert parried(10).given(line).refuses("counter --by Mio") == "CHECK-5"


@rule("CHECK-5")
def test_a_counter_is_a_melee_attack():
    table = parried(10, "give Mio revolver")
    assert table.refuses("counter --with revolver") == "CHECK-5"
    assert table.when("counter --roll hit=70").command.weapon == "punch"


@rule("CHECK-5", cited=False)
def test_a_counter_takes_the_blade_in_the_off_hand_over_a_fist():
    table = rook_first("give Mio revolver", "give Mio knife", mio="knife=65").given("declare Mio parry Rook")
    table.given("attack Mio --react parry --roll hit=30 --roll parry=10")
    assert table.when("counter --roll hit=70").targets("hit") == [65]


@rule("CHECK-5", cited=False)
@pytest.mark.parametrize("attacks", ["claw", "claw,bite"])
def test_a_creature_counters_with_a_claw_that_it_has_used(attacks):
    table = parried(10, rook=f"attacks={attacks} claw=66").given("counter --roll hit=30")
    table.given("parry --with claw --allow PARRY-2 --roll parry=10")
    line = "counter" if attacks == "claw" else "counter --with claw"
    assert table.when(f"{line} --roll hit=70").targets("hit") == [66]


@rule("CHECK-5")
@pytest.mark.parametrize(("convention", "critical"), [("off", 3), ("double", 6), ("max", 10)])
def test_a_table_may_make_criticals_hurt_more(convention, critical):
    table = mio_first(mio="kick=70 str=15", options=f"--option critical-damage={convention}")
    kick = "attack Rook --with kick --react take --roll damage=2 --roll db=1"
    assert table.when(f"{kick} --roll hit=5").damage("Rook") == [critical]
    assert table.given("next").when(f"{kick} --roll hit=6").damage("Rook") == [3]


@rule("CHECK-5", cited=False)
@pytest.mark.parametrize(("penalty", "roll", "target"), [(0, 10, 56), (20, 10, 36), (20, 3, 36), (20, 11, 56)])
def test_a_table_may_make_specials_harder_to_dodge(penalty, roll, target):
    table = mio_first(options=f"--option special-dodge-penalty={penalty}")
    assert table.when(f"attack Rook --react dodge --roll hit={roll} --roll dodge=30").targets("dodge") == [target]
