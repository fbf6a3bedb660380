"""RIDE: flying mounts."""

import pytest

from tests.rules.table import given

STABLE = """
add Mio dex=11 ride=50 knife=65 spear=65 handgun=65 dodge=66 --at E7
add Brute dex=9 hp=40 --side enemy --at G7
add Wing --like byakhee --at F7
"""
RIDING = STABLE + "start\nmount Wing\n"
CALLER = "add Mio dex=11 spells=summon-byakhee --at E7\nadd Sota dex=5 met-byakhee=yes\ngive Mio whistle\nstart"


@pytest.mark.rule("RIDE-1")
def test_a_rider_mounts_from_next_to_a_free_mount_and_shares_its_square():
    table = given(STABLE, "rule Mio at=E6", "start")
    assert {table.refuses(line) for line in ("mount Wing", "mount Brute", "dismount")} == {"RIDE-1"}
    table.given("rule Mio at=F6", "mount Wing")
    assert (table["Mio"].at, table["Mio"].conditions) == ("F7", ("mounted",))
    assert table.given("pass").refusal("mount Wing").reason == "ride.saddle_taken"


@pytest.mark.rule("RIDE-1")
def test_a_rider_has_the_mounts_initiative_and_dex():
    table = given(RIDING, "rule Brute dex=13", "next")
    assert table.state.order == ("Mio", "Brute")
    assert table.when("check Mio dex*3").targets("check") == [42]
    assert table.when("flee --roll 90").targets("contest") == [55]
    assert table.given("effect Wing mire initiative=-2", "next").state.order == ("Brute", "Mio")


@pytest.mark.rule("ART-5")
def test_a_tackled_rider_keeps_the_saddle_by_the_mounts_dex():
    table = given(RIDING, "rule Brute budo-grappling=70 headbutt=70", "pass")
    result = table.when("attack Mio --technique tackle --react take --roll hit=30 --roll damage=1 --roll shock=30")
    assert result.targets("balance") == [14 * 5]


@pytest.mark.rule("RIDE-1")
def test_a_rider_flies_over_terrain_but_has_no_melee_from_above_a_pillar():
    table = given(RIDING, "terrain pillar G6 G5 F6 H6", "give Mio knife")
    assert table.refuses("attack Brute --from G6") == "RIDE-1"
    assert table.given("move G6")["Wing"].at == "G6"
    assert table.given("next").refusal("dismount").reason == "ride.no_footing"


@pytest.mark.rule("RIDE-1")
@pytest.mark.parametrize(("line", "square"), [("dismount", "F6"), ("dismount --to F8", "F8")])
def test_dismounting_leaves_the_mount_where_it_is(line, square):
    table = given(RIDING, line)
    assert (table["Mio"].at, table["Mio"].conditions, table["Wing"].at) == (square, (), "F7")


@pytest.mark.rule("RIDE-1")
def test_simple_combat_has_mounts_too():
    assert given(RIDING, "dismount", options="--simple").state.bonds == ()


@pytest.mark.rule("RIDE-1")
def test_a_ruling_that_moves_the_mount_moves_its_rider():
    assert given(RIDING, "rule Wing at=B2")["Mio"].at == "B2"


@pytest.mark.rule("RIDE-2", cited=False)
def test_the_rider_dodges_for_both_on_one_count():
    table = given(RIDING, "pass", "rule Brute attacks=punch,punch", "attack Wing --roll hit=30")
    assert (table.state.pending, table.when("dodge --roll 30").targets("dodge")) == ("Mio", [66])
    assert table.given("attack Mio --roll hit=30").when("dodge").targets("dodge") == [33]


@pytest.mark.rule("RIDE-3")
def test_a_poor_rider_has_one_hand_and_ten_less():
    table = given(RIDING, "rule Mio ride=49", "give Mio spear")
    assert table.refuses("attack Brute") == "RIDE-3"
    table.given("drop spear", "give Mio revolver", "rule Brute at=K7")
    assert table.when("attack Brute").targets("hit") == [55]


@pytest.mark.rule("RIDE-3")
@pytest.mark.parametrize(("roll", "lost"), [(50, 4 + 6), (51, 4)])
def test_a_good_rider_has_both_hands_and_may_strike_with_the_mounts_weight(roll, lost):
    table = given(RIDING, "give Mio spear", "give Mio katana --in waist", "rule Mio iai=60")
    assert table.refuses("attack Brute --with kick") == table.refuses("attack Brute --art iai") == "RIDE-3"
    assert table.when(f"attack Brute --roll hit={roll}").targets("hit") == [65]
    assert table.when("take --roll damage=3 --roll db=6").damage("Brute") == [lost]


@pytest.mark.rule("RIDE-3", cited=False)
@pytest.mark.parametrize(("ride", "move"), [(69, 14), (70, 15), (89, 15), (90, 16)])
def test_ride_adds_to_the_mounts_move(ride, move):
    assert given(RIDING, f"rule Mio ride={ride}").refusal("move AD20").facts["left"] == move


@pytest.mark.rule("RIDE-4", cited=False)
@pytest.mark.parametrize(
    ("keys", "roll", "targets", "turn"),
    [
        ("ride=50", 90, [], "Mio"), ("ride=5 motorcycle=50", 90, [], "Mio"),
        ("ride=49", 49, [49], "Mio"), ("ride=49", 50, [49], "Brute"),
    ],
)  # fmt: skip
def test_mounting_is_light_for_the_skilled_or_on_a_roll(keys, roll, targets, turn):
    table = given(STABLE, f"rule Mio {keys}", "start")
    assert table.when(f"mount Wing --roll mount={roll}").targets("mount") == targets
    assert (table.state.turn, table["Mio"].conditions) == (turn, ("mounted",))


@pytest.mark.rule("RIDE-4")
@pytest.mark.parametrize(("roll", "turn"), [(22, "Mio"), (23, "Brute")])
def test_the_unskilled_mount_on_twice_their_dex(roll, turn):
    assert given(STABLE, "rule Mio ride=5", "start", f"mount Wing --roll {roll}").state.turn == turn


@pytest.mark.rule("RIDE-5")
def test_a_byakhee_never_acts_alone():
    table = given(STABLE, "start")
    wing = table["Wing"]
    assert [wing.stat(stat) for stat in ("str", "con", "siz", "int", "pow", "dex")] == [17, 12, 20, 11, 11, 14]
    assert (wing.hp, wing.mp, wing.sheet.armor, table.state.order) == (16, 11, 3, ("Mio", "Brute"))
    assert table.refuses("attack Brute --by Wing") == table.refuses("declare Wing aim") == "RIDE-5"
    assert table.given("pass", "attack Mio --from E6 --roll hit=30").refuses("cover --by Wing") == "RIDE-5"


@pytest.mark.rule("RIDE-5")
def test_a_mount_is_healed_and_falls_at_zero():
    table = given(RIDING, "hurt Wing 10", "heal Wing --roll heal=20 --roll healing=2")
    assert table["Wing"].hp == 11
    assert table.when("hurt Wing 14").invited == ["RIDE-5"]
    assert (table["Mio"].conditions, table["Mio"].at, table["Wing"].conditions) == ((), "F6", ("dead",))


@pytest.mark.rule("RIDE-5")
def test_a_failed_shock_roll_sets_the_rider_down_and_the_mount_leaves():
    table = given(RIDING, "terrain water F4", "move F4", "hurt Mio 5 --roll shock=51")
    assert (table["Mio"].conditions, table["Mio"].at, table["Wing"].at) == (("prone", "unconscious"), "F3", None)


@pytest.mark.rule("RIDE-6")
@pytest.mark.parametrize(("roll", "san"), [(50, 49), (51, 46)])
def test_a_byakhee_comes_after_a_round_of_chanting_and_shakes_those_new_to_it(roll, san):
    table = given(CALLER, "summon")
    assert "Byakhee" not in table.state.combatants
    table.given(f"next --roll sanity={roll} --roll loss=4")
    assert (table["Byakhee"].at, table["Mio"].san, table["Sota"].san) == ("E6", san, 50)
    assert table.given("chant", "next").when("summon").checks("sanity") == []
    assert "Byakhee2" in table.state.combatants


@pytest.mark.rule("RIDE-6")
@pytest.mark.parametrize("lack", ["loses=whistle", "spells=ward"])
def test_summoning_takes_the_whistle_and_the_spell(lack):
    assert given(CALLER, f"rule Mio {lack}").refuses("summon") == "RIDE-6"


@pytest.mark.rule("RIDE-6", cited=False)
def test_nothing_comes_to_a_broken_chant_or_a_full_map():
    assert len(given(CALLER, "summon", "hurt Mio 12", "next").state.combatants) == 2
    assert len(given(CALLER, "terrain water A1:AD20", "summon", "next").state.combatants) == 2


@pytest.mark.rule("RIDE-1")
def test_nobody_mounts_a_mount_that_rides_another():
    table = given(RIDING, "pass", "rule Mio mount=yes", "rule Brute ride=60")
    assert table.refusal("mount Mio").reason == "ride.saddle_taken"
