"""HURT: damage, shock, dying and healing."""

import pytest

from tests.rules.table import given

PAIR = """
add Mio dex=14 kick=70 knife=70 handgun=70 throw=70 --at F7
add Brute dex=5 con=13 hp=40 --side enemy --at G7
"""
WARD = PAIR + "add Sota dex=3 hp=14 --at F8\nrule Sota hp=9\nrule Mio first-aid=62 medicine=48 psychoanalysis=35"


def lost(set_up, attack, dice):
    return given(PAIR, set_up, "start", f"attack Brute {attack}").when(f"take {dice}").damage("Brute")


@pytest.mark.rule("HURT-1")
@pytest.mark.parametrize(("weapon", "amount"), [("knife", 4 + 5 - 1), ("rock", 4 + 2 - 1), ("revolver", 4 - 1)])
def test_the_damage_bonus_is_whole_in_melee_half_for_a_throw_and_none_for_a_gun(weapon, amount):
    set_up = f"rule Mio str=17 siz=17\nrule Brute armor=1\ngive Mio {weapon}"
    assert lost(set_up, "--roll hit=40", "--roll damage=4 --roll db=5") == [amount]


@pytest.mark.rule("HURT-1")
def test_armour_meets_each_hit_and_never_heals():
    set_up = "rule Brute armor=4\ngive Mio automatic"
    assert lost(set_up, "--shots 3 --roll hit=40,40,40", "--roll damage=3,4,9") == [0, 0, 5]


@pytest.mark.rule("HURT-2")
@pytest.mark.parametrize(("roll", "conditions"), [(65, ()), (66, ("prone", "unconscious"))])
def test_half_of_current_hp_calls_for_con_times_five(roll, conditions):
    table = given(PAIR, "rule Brute hp=19")
    assert table.when("hurt Brute 9").targets("shock") == []
    assert table.when(f"hurt Brute 5 --roll shock={roll}").targets("shock") == [65]
    assert table["Brute"].conditions == conditions


@pytest.mark.rule("HURT-2", cited=False)
@pytest.mark.parametrize(("keys", "rolls"), [("body=humanoid", 0), ("body=beast shock=yes", 1), ("shock=no", 0)])
def test_a_creature_feels_shock_only_if_marked(keys, rolls):
    assert len(given(PAIR, f"rule Brute {keys}").when("hurt Brute 39").checks("shock")) == rolls


@pytest.mark.rule("HURT-3")
def test_a_roll_at_two_hp_but_not_at_three():
    table = given(PAIR, "rule Brute hp=4")
    assert table.when("hurt Brute 1").targets("shock") == []
    assert table.when("hurt Brute 1 --roll shock=70").targets("shock") == [65]
    assert table.when("hurt Brute 1").targets("shock") == [], "the unconscious roll no more"


@pytest.mark.rule("HURT-3", cited=False)
def test_a_hit_that_calls_for_both_rolls_calls_for_one():
    assert given(PAIR).when("hurt Brute 39 --roll shock=30").targets("shock") == [65]


@pytest.mark.rule("HURT-4")
def test_a_dying_human_has_until_the_end_of_the_next_round():
    table = given(PAIR, "start", "next")
    assert table.when("hurt Brute 43").targets("shock") == []
    table.given("next", "hurt Brute 1")
    assert (table["Brute"].hp, table["Brute"].conditions) == (-4, ("dying", "prone"))
    assert table.given("next")["Brute"].conditions == ("dead", "prone")
    assert table.refuses("heal Brute") == "HURT-4"


@pytest.mark.rule("HURT-4")
@pytest.mark.parametrize(("healed", "conditions"), [(1, ("dead", "prone")), (2, ("prone",))])
def test_only_one_hp_saves_the_dying_who_wake_prone(healed, conditions):
    table = given(WARD, "start", "hurt Sota 10", "next", f"heal Sota --roll heal=40 --roll healing={healed}", "next")
    assert table["Sota"].conditions == conditions


@pytest.mark.rule("HURT-4")
def test_a_creature_is_dead_at_zero():
    table = given(PAIR, "rule Brute body=humanoid", "hurt Brute 39")
    assert table["Brute"].conditions == ()
    assert table.given("hurt Brute 1")["Brute"].conditions == ("dead",)


@pytest.mark.rule("HURT-5")
def test_a_special_impales_only_what_is_weak_to_it():
    knife, dice = "give Mio fighting-knife\n", "--roll damage=3,1"
    assert lost(knife + "rule Brute weak=impale", "--roll hit=14", dice) == [5 + 3]
    assert lost(knife + "rule Brute weak=impale", "--roll hit=15", dice) == [5]
    assert lost(knife, "--roll hit=14", dice) == [5]
    assert lost("rule Brute weak=impale", "--with kick --roll hit=14", dice) == [3]


@pytest.mark.rule("HURT-5")
def test_iai_impales_only_as_a_thrust():
    set_up = "rule Mio iai=60 katana=60\ngive Mio katana --in waist\nrule Brute weak=impale"
    assert lost(set_up, "--art iai --thrust --roll hit=10", "--roll damage=7,4") == [11]
    assert lost(set_up, "--art iai --roll hit=10", "--roll damage=7,4") == [7]


@pytest.mark.rule("HURT-6")
@pytest.mark.parametrize(
    ("part", "target", "amount", "invited"),
    [("head", 40, 9, []), ("arm", 55, 4, ["HURT-6"]), ("leg", 55, 4, ["HURT-6"])],
)
def test_a_called_shot(part, target, amount, invited):
    table = given(PAIR, "give Brute knife", "start")
    assert table.when(f"attack Brute --with kick --part {part} --roll hit=30").targets("hit") == [target]
    result = table.when("take --roll damage=4 --roll head=3")
    assert (result.damage("Brute"), result.invited) == ([amount], invited)


@pytest.mark.rule("HURT-6")
def test_one_called_shot_a_round():
    table = given(PAIR, "start", "declare Mio all-out-attack", "attack Brute --part leg --roll hit=80")
    assert table.refuses("attack Brute --part leg") == "HURT-6"
    table.given("next", "rule Brute at=K7", "give Mio revolver")
    assert table.when("attack Brute --shots 2 --part head --roll hit=80,80").targets("hit") == [40, 70]


@pytest.mark.rule("HURT-7")
def test_a_natural_ninety_adds_one_in_melee():
    kick, dice = "--with kick --roll hit=40", "--roll damage=4"
    assert lost("rule Mio kick=90", kick, dice) == [5]
    assert lost("rule Mio kick=89\neffect Mio zeal skill=10", kick, dice) == [4]
    assert lost("rule Mio handgun=90\ngive Mio revolver", "--roll hit=40", dice) == [4]


@pytest.mark.rule("HURT-7")
@pytest.mark.parametrize(("art", "roll", "amount"), [(90, 90, 8), (89, 89, 7), (90, 91, 5)])
def test_an_art_at_ninety_adds_one_more_when_it_passes(art, roll, amount):
    attack = f"--with kick --art martial-arts --roll hit={roll}"
    assert lost(f"rule Mio kick=93 martial-arts={art}", attack, "--roll damage=4,2") == [amount]


@pytest.mark.rule("HURT-8")
@pytest.mark.parametrize(("hp", "roll", "after"), [(9, 62, 12), (9, 63, 9), (13, 62, 14)])
def test_first_aid_heals_up_to_the_maximum(hp, roll, after):
    table = given(WARD, f"rule Sota hp={hp}", "start")
    assert table.refuses("heal Sota --from E7") == "HURT-8"
    table.given(f"heal Sota --roll heal={roll} --roll healing=3")
    assert (table["Sota"].hp, table["Mio"].facing, table.state.turn) == (after, "south", "Brute")


@pytest.mark.rule("HURT-8")
def test_a_healer_comes_from_a_third_of_dex_away():
    table = given(WARD, "rule Sota at=F12", "start")
    assert table.refuses("heal Sota --from auto") == "HURT-8"
    assert table.given("rule Sota at=F11").when("heal Sota --from auto --with medicine").targets("heal") == [48]


@pytest.mark.rule("HURT-8")
def test_before_the_start_healing_needs_no_turn_or_distance():
    table = given(WARD, "rule Sota at=Z18 unconscious=yes")
    assert table.refusal("heal Sota").reason == "turn.nobody_named"
    table.given("heal Sota --by Mio --roll heal=40 --roll healing=2\n" * 2)
    assert (table["Sota"].hp, table["Sota"].conditions) == (13, ())


@pytest.mark.rule("HURT-9")
@pytest.mark.parametrize(("roll", "hp", "conditions"), [(15, 11, ("prone", "unconscious")), (16, 7, ())])
def test_a_knock_out_is_a_contest_of_damage_against_hp(roll, hp, conditions):
    table = given(PAIR, "rule Brute hp=12", "give Mio knife", "start")
    assert table.refuses("attack Brute --knock-out") == "HURT-9"
    table.given("attack Brute --with kick --knock-out --roll hit=40")
    assert table.when(f"take --roll damage=5 --roll contest={roll}").targets("contest") == [15]
    assert (table["Brute"].hp, table["Brute"].conditions) == (hp, conditions)


@pytest.mark.rule("HURT-9", cited=False)
def test_a_creature_is_never_knocked_out():
    assert lost("rule Brute hp=7 body=beast", "--with kick --knock-out --roll hit=40", "--roll damage=6") == [6]


@pytest.mark.rule("HURT-10")
def test_harm_is_rolled_once_for_everyone_in_the_squares():
    table = given(WARD, "rule Brute armor=2", "start")
    result = table.when("hurt F7:G7 2D4 --roll damage=1,2")
    assert [result.damage(name) for name in ("Mio", "Brute", "Sota")] == [[3], [1], []]
    assert (result.command.is_ruling, table.state.turn) == (True, "Mio")


@pytest.mark.rule("HURT-10")
@pytest.mark.parametrize(("dodge", "amounts"), [("halves", [3]), ("negates", [])])
def test_victims_dodge_in_initiative_order(dodge, amounts):
    table = given(WARD, "rule Brute dex=18", "start", f"hurt Sota,Mio 7 --dodge {dodge} --by Brute")
    assert table.refuses("next") == "DODGE-1"
    assert table.refusal("parry --with martial-arts").rule == "PARRY-1"
    assert table.when("dodge --roll dodge=20").damage("Mio") == amounts
    assert table.when("dodge --roll dodge=20 --roll shock=30").damage("Sota") == [7]
    assert table.state.turn == "Mio"


def test_the_dead_are_past_hurting():
    assert given(PAIR, "rule Brute dead=yes").refusal("hurt Brute 3").reason == "attack.nobody_to_hurt"


@pytest.mark.rule("HURT-4")
def test_no_spell_heals_the_dead():
    assert given(PAIR, "rule Brute body=beast hp=0", "effect Brute balm heal=5")["Brute"].hp == 0


@pytest.mark.rule("HURT-9")
def test_a_knock_out_that_takes_the_last_hp_leaves_one_dying():
    table = given(PAIR, "rule Brute hp=2", "start", "attack Brute --with kick --knock-out --roll hit=40")
    assert table.given("take --roll damage=6 --roll contest=40")["Brute"].conditions == ("dying", "prone")
