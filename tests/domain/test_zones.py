"""`zone`: an effect that belongs to squares."""

import pytest

from keeperlog.domain.events import DiceRolled
from tests.rules.table import given

PAIR = """
add Mio dex=14 punch=60 hp=20 --at C3
add Imp body=beast hp=20 punch=60 --side enemy --at D3
"""


def titles(table, name):
    return [effect.title for effect in table[name].effects]


@pytest.mark.parametrize(("origin", "target"), [("", 40), ("--from D2", 60), ("--from D4", 50)])
def test_an_attack_has_the_effects_of_the_square_that_it_is_made_from(origin, target):
    table = given(PAIR, "zone C1:C5 Dark skill=-20", "zone D4 Smoke skill=-10", "start")
    assert table.when(f"attack Imp {origin} --roll 90").targets("hit") == [target]


def test_it_harms_whoever_is_in_it_at_the_end_of_each_round_that_it_lasts():
    table = given(PAIR, "start", "zone C3:C4 Fire harm-each-round=2 rounds=2", "next", "move B3", "move C4", "next")
    assert (table["Mio"].hp, table["Imp"].hp, table.state.zones, titles(table, "Imp")) == (18, 18, {}, [])
    assert table.given("next")["Imp"].hp == 18


def test_a_latecomer_and_one_who_is_placed_there_feel_it():
    table = given(PAIR, "zone F1:F2 Gas asleep=yes", "start", "add Rat --at F1", "rule Mio at=F2")
    assert (table["Rat"].conditions, table["Mio"].conditions, table.state.turn) == (("asleep",), ("asleep",), "Imp")
    assert table.given("rule Mio at=A1")["Mio"].conditions == ()


def test_the_same_title_spreads_changes_shrinks_and_lifts_it():
    table = given(PAIR, "zone C3 Dark skill=-20", "zone D3 dark")
    assert [table[name].bonus("skill") for name in ("Mio", "Imp")] == [-20, -20]
    table.given("zone Dark skill=-5", "zone C3 Dark off")
    assert [table[name].bonus("skill") for name in ("Mio", "Imp")] == [0, -5]
    assert (table.given("範囲 Dark 解除").state.zones, titles(table, "Imp")) == ({}, [])


def test_the_end_of_the_fight_lifts_it():
    assert titles(given(PAIR, "zone C3 Dark skill=-20", "start", "end"), "Mio") == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("zone C3 Fire harm=3", "zone.not_lasting"),
        ("zone C3 Pit dead=yes", "zone.not_lasting"),
        ("zone Smoke off", "zone.unknown"),
        ("zone A1 Dark off", "zone.not_there"),
        ("zone Dark off skill=1", "zone.off_with_keys"),
        ("zone ZZ9 Dark", "grid.off_the_map"),
        ("effect Mio Dark off", "zone.still_inside"),
        ("zone Fire skill=-5", "zone.needs_squares"),
    ],
)
def test_what_a_zone_cannot_do_is_refused(line, reason):
    assert given(PAIR, "zone C3 Dark skill=-20").refusal(line).reason == reason


def test_simple_combat_has_none():
    assert given(options="--simple").refusal("zone C3 Dark skill=-20").reason == "zone.simple_combat"


def test_its_conditions_come_after_the_action_that_walked_into_it():
    table = given(PAIR, "zone D2 Gas confused=yes skill=-5", "start")
    result = table.when("attack Imp --from D2 --roll 90")
    purposes = [dice.slot.purpose for dice in result.of(DiceRolled)]
    assert (result.targets("hit"), purposes, table["Mio"].conditions) == ([55], ["hit", "madness"], ("confused",))


def test_an_attacker_keeps_out_of_a_fire_if_another_square_will_do():
    table = given("add Mio dex=15 --at A2", "add Imp --side enemy --at E2", "zone D2 Fire harm-each-round=1", "start")
    table.when("attack Imp --from auto --roll 99")
    assert table["Mio"].at in ("E1", "E3")


def test_a_mount_whose_rider_it_fells_leaves_the_map():
    table = given("add Mio dex=15 ride=90 --at A2", "add Steed --like byakhee --at B2", "start", "mount Steed --roll 9")
    table.when("zone B2 Gas unconscious=yes")
    assert (table["Steed"].away, table["Steed"].at) == (True, None)
