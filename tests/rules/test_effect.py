"""EFFECT: norito, spells and what they leave behind."""

import pytest

from keeperlog.domain import events as e
from tests.rules.table import given

TRIO = """
add Mio dex=14 pow=14 hp=30 dodge=50 --at F7
add Brute dex=9 pow=11 hp=30 --side enemy --at G7
add Sota dex=6 hp=30 --at F8
"""


@pytest.mark.rule("EFFECT-1")
def test_effects_add_to_attacks_damage_and_armour():
    table = given(TRIO, "effect Mio zeal skill=15 damage=2", "effect Mio dance punch=10", "effect Brute hide armor=1")
    assert table.given("start").when("attack Brute --roll hit=40").targets("hit") == [75]
    assert table.when("take --roll damage=3").damage("Brute") == [4]


@pytest.mark.rule("EFFECT-1")
def test_a_bonus_to_attack_skills_counts_for_them_alone_up_to_ninety_nine():
    table = given(TRIO, "effect Mio zeal skill=60", "give Mio knife", "start")
    assert [table.when(f"check Mio {skill}").targets("check") for skill in ("punch", "jump")] == [[99], [25]]
    assert table.when("toss knife Sota").targets("hit") == [85]


@pytest.mark.rule("EFFECT-1", cited=False)
@pytest.mark.parametrize(
    "lines",
    ["effect Mio zeal skill=5 rounds=3\nstart", "start\nnext\neffect Mio zeal skill=5 rounds=1D4 --roll rounds=3"],
)
def test_a_duration_counts_the_current_round(lines):
    table = given(TRIO, lines, "next", "next")
    assert [effect.title for effect in table["Mio"].effects] == ["zeal"]
    assert table.given("next")["Mio"].effects == ()


@pytest.mark.rule("EFFECT-1", cited=False)
def test_an_effect_never_counts_toward_a_natural_threshold():
    table = given(TRIO, "effect Mio zeal skill=30", "rule Mio facing=north", "start")
    assert table.refuses("attack Brute --sideways") == "SIDE-1"


@pytest.mark.rule("EFFECT-2")
def test_one_norito_a_round_but_other_spells_beside_it():
    table = given(TRIO, "spell Ward norito=yes armor=1", "spell Glow mp=1", "cast Ward --by Mio\n" * 2, "start")
    assert table.given("cast Ward --light").refuses("cast Ward Sota") == "EFFECT-2"
    assert table.given("cast Glow", "next", "cast Ward Sota")["Sota"].bonus("armor") == 1


@pytest.mark.rule("EFFECT-2")
def test_a_norito_passes_walls_but_not_ignorance():
    table = given(TRIO, "spell Bane norito=yes harm=4", "rule Brute at=Z7 unseen=yes", "terrain wall M1:M20", "start")
    assert table.refuses("cast Bane Brute") == "EFFECT-2"
    assert table.given("reveal Brute").when("cast Bane Brute").damage("Brute") == [4]


@pytest.mark.rule("EFFECT-3")
@pytest.mark.parametrize(("roll", "hp"), [(42, 24), (43, 30)])
def test_casting_pays_and_then_rolls(roll, hp):
    table = given(TRIO, "spell Bolt mp=5 san=1D4 check=pow*3 harm=2D6", "start")
    table.given(f"cast Bolt Brute --roll check={roll} --roll loss=3 --roll damage=2,4")
    assert (table["Mio"].mp, table["Mio"].san, table["Brute"].hp) == (9, 67, hp)


@pytest.mark.rule("EFFECT-3")
def test_a_cast_is_refused_without_the_mp_the_knowledge_or_a_target():
    table = given(TRIO, "spell Bolt mp=15", "start")
    assert table.refusal("cast Bolt").reason == "magic.too_little_mp"
    assert (
        table.given("spell Bolt mp=14", "rule Sota dead=yes").refusal("cast Bolt Sota").reason == "attack.target_gone"
    )
    assert table.given("rule Mio spells=Glow").refusal("cast Bolt").reason == "magic.unknown_to_caster"
    assert table.given("rule Mio spells=Glow,Bolt", "cast Bolt")["Mio"].mp == 0


@pytest.mark.rule("EFFECT-3")
@pytest.mark.parametrize(("resist", "before", "target"), [("pow", "", 65), ("mp", "rule Brute mp=8", 80),
    ("pow", "rule Brute pow=16\ndeclare Brute all-out-defence", 30)])  # fmt: skip
def test_only_the_unwilling_resist(resist, before, target):
    table = given(TRIO, f"spell Sap resist={resist} harm=3", "start", before)
    result = table.when(f"cast Sap Brute Sota --roll contest={target + 1}")
    assert (result.targets("contest"), result.damage("Brute"), result.damage("Sota")) == ([target], [], [3])


@pytest.mark.rule("EFFECT-3")
def test_a_drain_takes_from_a_characteristic_or_a_pool():
    table = given(TRIO, "spell Sap drain=dex:1D6,mp:4,san:2,str:12", "start")
    assert table.when("cast Sap Brute --roll drain=5").invited == ["EFFECT-3"]
    brute = table["Brute"]
    assert (brute.stat("dex"), brute.mp, brute.san, brute.stat("str"), brute.hp) == (4, 7, 53, 0, 30)


@pytest.mark.rule("EFFECT-3")
@pytest.mark.parametrize("chanting", ["chant", "cast Mend Sota"])
def test_a_spell_waits_for_its_rounds_of_chanting(chanting):
    table = given(TRIO, "spell Mend chant=2 mp=3 heal=5", "rule Sota hp=20", "start")
    assert table.refuses("cast Mend --light") == "TURN-5"
    table.given(f"{chanting}\nnext\n" * 2)
    assert (table["Mio"].mp, table["Sota"].hp) == (14, 20)
    table.given("cast Mend Sota")
    assert (table["Mio"].mp, table["Sota"].hp, table["Mio"].conditions) == (11, 25, ())


@pytest.mark.rule("EFFECT-4", cited=False)
def test_a_value_may_be_negative_or_rolled_and_lasts_until_lifted():
    table = given(TRIO, "effect Mio mire dodge=-2D6 --roll effect=5,6", "start", "next\n" * 3)
    assert table.when("check Mio dodge").targets("check") == [39]
    assert table.given("effect party mire off").when("check Mio dodge").targets("check") == [50]
    assert table.refusal("effect Mio mire off").reason == "magic.no_such_effect"
    assert table.refusal("effect Mio mire").reason == "name.unknown_spell"


@pytest.mark.rule("EFFECT-4", cited=False)
@pytest.mark.parametrize(("armor", "ward", "lost"), [(0, 0, 6), (2, 0, 6), (5, 0, 4), (2, 2, 5)])
def test_an_effect_strips_only_the_armour_that_there_is(armor, ward, lost):
    table = given(TRIO, f"rule Brute armor={armor}", "effect Brute rust armor=-3", f"effect Brute ward armor={ward}")
    assert table.when("hurt Brute 6").damage("Brute") == [lost]


@pytest.mark.rule("EFFECT-4", cited=False)
def test_a_use_is_spent_by_each_roll_that_the_effect_changes():
    table = given(TRIO, "effect Mio knack handgun=20 uses=2", "give Mio automatic", "rule Brute at=K7", "start")
    assert table.given("check Mio luck").when("attack Brute --shots 3 --roll hit=70,70,70").targets("hit") == [
        40,
        40,
        20,
    ]


@pytest.mark.rule("EFFECT-4")
def test_a_condition_lasts_while_any_effect_gives_it():
    table = given(TRIO, "effect Brute web paralysed=yes rounds=1", "effect Brute ice paralysed=yes rounds=2", "start")
    assert table.given("next")["Brute"].conditions == ("paralysed",)
    assert table.given("next")["Brute"].conditions == ()
    assert table.given("rule Brute asleep=yes", "effect Brute bell asleep=no")["Brute"].conditions == ()


@pytest.mark.rule("EFFECT-4")
def test_harm_each_round_ignores_armour_and_healing_stops_at_the_maximum():
    table = given(TRIO, "rule Brute armor=9", "rule Sota hp=23", "effect Brute burn harm-each-round=4 rounds=2")
    table.given("effect Sota knit heal-each-round=5", "start")
    hp = [(table.given("next")["Brute"].hp, table["Sota"].hp) for _ in range(3)]
    assert hp == [(26, 28), (22, 30), (22, 30)]


@pytest.mark.rule("EFFECT-4", cited=False)
@pytest.mark.parametrize(("armor", "contest", "effects"), [(1, 65, ["numb"]), (1, 66, []), (2, 65, [])])
def test_on_hit_comes_only_with_damage(armor, contest, effects):
    table = given(TRIO, "spell numb dodge=-10 resist=pow", "weapon sting --like knife on-hit=numb", "give Mio sting")
    table.given(f"rule Brute armor={armor}", "start", "attack Brute --roll hit=20")
    result = table.when(f"take --roll damage=2 --roll contest={contest}")
    assert [began.effect.title for began in result.of(e.EffectBegan)] == effects


@pytest.mark.rule("EFFECT-4", cited=False)
def test_the_same_effect_again_replaces_itself():
    assert given(TRIO, "effect Mio zeal skill=10", "effect Mio zeal skill=15")["Mio"].bonus("skill") == 15
