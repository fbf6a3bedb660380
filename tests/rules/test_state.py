"""STATE: conditions, sanity and madness."""

import pytest

from keeperlog.domain import events as e
from tests.rules.table import given

TRIO = """
add Mio dex=14 dodge=75 handgun=75 martial-arts=70 --at F7
add Brute dex=9 hp=30 --side enemy --at G7
add Sota dex=6 siz=12 hp=18 --at F8
"""
STRUCK = "start\npass --allow STATE-3\nattack Mio --roll hit=30"
RUSH = "attack Brute --technique rush --roll hit=30\ntake --roll damage=1 --roll rush=20 --roll hit=30\ntake"


@pytest.mark.rule("STATE-1")
def test_the_prone_dodge_at_half_and_cannot_parry():
    table = given(TRIO, "rule Mio prone=yes", STRUCK)
    assert table.refuses("parry --with martial-arts") == "STATE-1"
    assert table.when("dodge").targets("dodge") == [37]


@pytest.mark.rule("STATE-1")
def test_the_prone_attack_only_with_a_firearm_at_half():
    table = given(TRIO, "rule Mio prone=yes", "give Mio revolver", "give Mio rock", "start")
    assert {table.refuses(line) for line in ("attack Brute --with kick", "attack Brute --with rock", "move F6")} == {
        "STATE-1"
    }
    assert table.given("rule Brute at=K7").when("attack Brute").targets("hit") == [37]


@pytest.mark.rule("STATE-1")
def test_standing_up_is_a_main_action():
    table = given(TRIO, "rule Mio prone=yes", "start", "stand")
    assert (table["Mio"].conditions, table.state.turn, table.refuses("stand")) == ((), "Brute", "STATE-1")


@pytest.mark.rule("STATE-2", cited=False)
@pytest.mark.parametrize(
    ("build", "line", "targets", "raised"),
    [
        ("str=19", "--roll 85", [85], True), ("str=19", "--roll 86", [85], False),
        ("str=20", "", [], True), ("siz=20", "", [], True), ("siz=19", "--roll 41", [40], False),
        ("grapple=64", "--with grapple --roll 64", [64], True), ("grapple=64", "--with grapple --roll 65", [64], False),
    ],
)  # fmt: skip
def test_helping_up_takes_a_roll_unless_one_is_eight_above(build, line, targets, raised):
    table = given(TRIO, f"rule Mio {build}", "rule Sota prone=yes", "start")
    assert [check.target for check in table.when(f"help-up Sota {line}").of(e.CheckMade)] == targets
    assert ("prone" not in table["Sota"].conditions) == raised
    assert table.given("pass").state.turn == "Sota"


@pytest.mark.rule("STATE-2")
def test_only_the_prone_and_adjacent_are_helped_up():
    table = given(TRIO, "start")
    assert table.refusal("help-up Sota").reason == "aid.not_prone"
    assert table.given("rule Sota prone=yes at=E8").refuses("help-up Sota") == "STATE-2"
    assert table.given("rule Sota fled=yes").refuses("heal Sota") == "FLEE-1"


@pytest.mark.rule("STATE-3")
def test_a_sleeper_has_no_turn_or_defence_and_wakes_at_a_harmless_blow():
    table = given(TRIO, "rule Mio asleep=yes armor=5", "start", "attack Mio --roll hit=30")
    assert table.refuses("dodge") == table.refuses("parry --with martial-arts") == "STATE-3"
    assert (table.when("take").damage("Mio"), table["Mio"].conditions) == ([0], ())


@pytest.mark.rule("STATE-3")
def test_being_lifted_wakes():
    assert given(TRIO, "rule Sota asleep=yes", "start", "carry Sota --roll 20")["Sota"].conditions == ("carried",)


@pytest.mark.rule("STATE-3")
def test_gunfire_may_wake():
    table = given(TRIO, "rule Sota asleep=yes", "give Mio revolver", "start")
    assert table.when("attack Brute --roll hit=50").invited == ["STATE-3"]


@pytest.mark.rule("STATE-4")
def test_the_paralysed_can_only_speak():
    table = given(TRIO, "spell Ward norito=yes armor=1", "spell Hex harm=1", "rule Mio paralysed=yes", "start")
    bodily = ("move F6", "attack Brute", "crouch", "cast Ward --from F6", "cast Hex Brute")
    assert {table.refuses(line) for line in bodily} == {"STATE-4"}
    assert table.given("taunt Brute", "cast Ward", "attack Mio --roll hit=30").refuses("dodge") == "STATE-4"


@pytest.mark.rule("STATE-5")
def test_a_rush_costs_its_victim_the_next_turn():
    table = given(TRIO, "rule Mio budo-striking=65", "start", RUSH)
    assert (table.state.turn, table.refuses("taunt Mio --by Brute")) == ("Sota", "STATE-5")
    assert table.given("next", "pass").state.turn == "Brute"


@pytest.mark.rule("STATE-5")
@pytest.mark.parametrize(("before", "turn"), [("", "Brute"), ("pass\npass", "Sota")])
def test_a_stun_costs_one_turn_whether_it_lapses_or_comes_next_round(before, turn):
    assert given(TRIO, "start", before, "rule Brute stunned=yes", "next", "pass").state.turn == turn


@pytest.mark.rule("STATE-5")
@pytest.mark.parametrize("keys", ["body=beast", "body=formless", "undead=yes"])
@pytest.mark.parametrize("condition", ["stunned", "charmed"])
def test_stun_and_charm_need_the_living_and_near_human(keys, condition):
    table = given(TRIO, f"rule Brute {keys}", "rule Sota body=humanoid", f"effect Brute,Sota daze {condition}=yes")
    assert (table["Brute"].conditions, table["Sota"].conditions) == ((), (condition,))
    assert table.refuses(f"rule Brute {condition}=yes") == "STATE-5"


@pytest.mark.rule("STATE-6")
@pytest.mark.parametrize("cure", ["heal Sota --with psychoanalysis --roll 1", "cast Ward Sota", "hurt Sota 1"])
@pytest.mark.parametrize("condition", ["confused", "charmed"])
def test_confusion_and_charm_keep_the_turn_until_something_ends_them(cure, condition):
    table = given(TRIO, "spell Ward norito=yes", f"effect Sota daze {condition}=yes", "start", "hurt Sota 0")
    assert table.given("pass", "pass").state.turn == "Sota"
    assert table["Sota"].conditions == (condition,)
    assert table.given("next", cure)["Sota"].conditions == ()


@pytest.mark.rule("STATE-7")
def test_a_chanter_can_dodge_and_a_third_of_hp_may_interrupt():
    table = given(TRIO, "rule Mio hp=16", "start", "chant", "attack Mio --roll hit=30")
    assert table.when("dodge --roll dodge=40").targets("dodge") == [75]
    assert table.when("hurt Mio 4").invited == []
    assert table.when("hurt Mio 4").invited == ["STATE-7"]
    assert table["Mio"].conditions == ("chanting",)


@pytest.mark.rule("STATE-7")
@pytest.mark.parametrize(
    "line", ["next\nmove F6", "hurt Mio 6 --roll shock=80", "hurt Mio 12", "effect Mio swoon unconscious=yes"]
)
def test_another_main_action_or_a_collapse_ends_a_chant(line):
    assert given(TRIO, "start", "chant", line)["Mio"].chant is None


@pytest.mark.rule("STATE-8")
@pytest.mark.parametrize(("roll", "san"), [(43, 41), (44, 39)])
def test_a_sanity_roll_is_against_current_san(roll, san):
    table = given(TRIO, "rule Mio san=43")
    result = table.when(f"sanity Mio 2/1D8 --roll sanity={roll} --roll loss=4")
    assert (result.targets("sanity"), result.targets("idea"), table["Mio"].san) == ([43], [], san)


@pytest.mark.rule("STATE-8")
def test_a_loss_of_five_and_a_passed_idea_roll_confuse_for_some_rounds():
    table = given(TRIO, "start", "sanity Mio 5/5 --roll idea=51", "rest Mio 1")
    assert table["Mio"].conditions == ()
    result = table.when("sanity Mio 5/5 --roll idea=50 --roll rounds=2 --roll madness=7")
    assert result.of(e.MadnessStruck) == [e.MadnessStruck("Mio", 7)]
    table.given("effect Mio daze confused=yes rounds=1", "next\n" * 5)
    assert table["Mio"].conditions == ("confused",)
    assert table.given("next")["Mio"].conditions == ()


@pytest.mark.rule("STATE-8")
def test_san_stops_at_zero_and_is_not_lost_for_nothing():
    table = given(TRIO, "rule Mio san=3", "sanity Mio 0/0")
    assert table["Mio"].san == 3
    assert (table.when("sanity Mio 4/4 --roll sanity=50").invited, table["Mio"].san) == (["STATE-8"], 0)
    assert table.refusal("sanity Mio 1D6").reason == "dice.not_a_loss"
