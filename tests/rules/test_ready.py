"""READY: drawing, stowing, readied places, and passing things on."""

import pytest

from tests.rules.table import given

TRIO = """
add Mio dex=14 throw=55 --at F7
add Sota dex=9 --at F8
add Ogre dex=5 --side enemy --at G7
"""


@pytest.mark.rule("READY-1", cited=False)
@pytest.mark.parametrize(
    ("item", "line", "light"),
    [
        ("sabre --in waist", "draw sabre", True), ("spear --in back", "draw spear", True),
        ("knife --in leg", "draw knife", True), ("knife --in pack", "draw knife", False),
        ("knife", "stow knife", True), ("knife", "stow knife --in pack", False), ("knife", "drop knife", True),
        ("tachi --in waist", "draw tachi", False), ("tachi", "stow tachi", False), ("tachi", "drop tachi", True),
    ],
)  # fmt: skip
def test_what_is_readied_takes_a_light_action_but_a_tachi_never(item, line, light):
    table = given(TRIO, "rule Mio iai=85", f"give Mio {item}", "start", line)
    assert table.state.turn == ("Mio" if light else "Sota")
    assert bool(table.hands("Mio")) == line.startswith("draw")


@pytest.mark.rule("READY-1")
def test_a_weapon_is_drawn_once_and_before_it_is_used():
    table = given(TRIO, "give Mio knife --in waist", "start")
    assert table.refuses("attack Ogre --with knife") == table.refuses("stow knife") == "READY-1"
    assert table.refuses("draw knife --from F5") == "TURN-5"
    assert table.given("draw knife").refuses("draw knife") == "READY-1"


@pytest.mark.rule("READY-1", cited=False)
def test_picking_up_is_a_main_action():
    table = given(TRIO, "give Mio knife", "start", "drop knife")
    assert table.refusal("pick-up axe").reason == "item.not_on_the_floor"
    assert table.refusal("drop knife").reason == "item.not_carried"
    assert (table.given("pick-up knife").hands("Mio"), table.state.turn) == (["knife"], "Sota")


@pytest.mark.rule("HAND-1")
def test_full_hands_draw_nothing_and_the_off_hand_takes_over():
    table = given(TRIO, "give Mio knife", "give Mio revolver", "give Mio blackjack", "start")
    assert table.refuses("draw blackjack") == table.refuses("give Mio rock --in hand") == "HAND-1"
    assert [item.place for item in table.given("drop knife")["Mio"].in_hands] == ["hand"]


@pytest.mark.rule("READY-2")
@pytest.mark.parametrize(
    ("kit", "place", "first", "item", "room"),
    [
        ("", "waist", "", "knife", 4), ("", "waist", "", "sabre", 2), ("", "waist", "sabre", "knife", 2),
        ("", "waist", "sabre sabre", "magazine", 2), ("", "waist", "knife knife knife", "sabre", 0),
        ("military-kit", "waist", "", "revolver", 6), ("military-kit", "waist", "sabre sabre", "knife", 4),
        ("military-kit", "waist", "", "sabre", 2), ("", "leg", "", "knife", 2), ("military-kit", "leg", "", "knife", 4),
        ("", "arm", "", "bracer", 2), ("", "arm", "", "knife", 0), ("", "leg", "", "sabre", 0),
        ("", "back", "", "bolt-rifle", 2), ("", "back", "quiver", "katana", 1), ("", "back", "", "revolver", 0),
        ("", "waist", "", "bow", 0), ("", "waist", "", "large-club", 0), ("", "waist", "whistle", "blackjack", 4),
    ],
)  # fmt: skip
def test_each_place_holds_so_many(kit, place, first, item, room):
    table = given(TRIO, "weapon bracer damage=1D4 size=arm", "give Mio axe", kit and f"give Mio {kit}")
    table.given(*(f"give Mio {thing} --in {place}" for thing in first.split() + [item] * room))
    assert table.refuses(f"give Mio {item} --in {place}") == "READY-2"


def parry_under(build, *gear):
    table = given(TRIO, f"rule Sota {build} martial-arts=75", *(f"give Sota {item}" for item in gear), "start")
    table.given("pass", "pass", "attack Sota --from G8 --roll hit=30")
    return table.when("parry --with martial-arts").targets("parry")


@pytest.mark.rule("READY-3")
@pytest.mark.parametrize("item", ["spear --in back", "sabre --in waist"])
def test_two_large_weapons_in_one_place_halve_a_slight_fighters_parry(item):
    assert parry_under("str=10 siz=10", item, item) == [37]
    assert parry_under("str=11 siz=10", item, item) == parry_under("str=10 siz=11", item, item) == [75]
    assert parry_under("str=10 siz=10", "spear --in back", "sabre --in waist") == [75]


@pytest.mark.rule("READY-4")
def test_an_item_is_handed_across_a_side_and_taken_as_a_light_action():
    table = given(TRIO, "rule Sota at=E8", "give Mio knife", "start")
    assert table.refuses("hand knife Sota") == "READY-4"
    assert table.refusal("hand knife Mio").reason == "attack.oneself"
    table.given("hand knife Sota --from auto", "crouch --by Mio")
    assert (table.hands("Mio"), table.hands("Sota"), table["Sota"].spent.lights) == ([], ["knife"], 1)
    assert table.state.turn == "Sota"


@pytest.mark.rule("TURN-5")
def test_taking_an_item_needs_a_light_action_unless_the_turn_is_over():
    table = given(TRIO, "give Mio knife", "start", "taunt Ogre --by Sota\n" * 2)
    assert table.refuses("hand knife Sota") == "TURN-5"
    assert table.given("delay --after Sota", "pass", "hand knife Sota").hands("Sota") == ["knife"]


@pytest.mark.rule("READY-4")
def test_an_item_is_picked_up_on_the_way_with_the_least_detour():
    table = given(TRIO, "give Sota knife", "rule Sota at=D4 drops=knife at=A8", "rule Mio at=A1 move=10", "start")
    assert table.refuses("hand knife Sota") == "READY-4"
    assert table.given("hand knife Sota --from A7").hands("Sota") == ["knife"]


@pytest.mark.rule("READY-4", cited=False)
def test_an_item_at_ones_feet_is_handed_on_without_a_step():
    table = given(TRIO, "give Mio knife", "start", "drop knife", "hand knife Sota")
    assert (table["Mio"].at, table.hands("Sota")) == ("F7", ["knife"])


@pytest.mark.rule("READY-5", cited=False)
@pytest.mark.parametrize(("roll", "held", "floor"), [(55, ["knife"], []), (56, [], ["F12"])])
def test_a_tossed_item_is_caught_on_a_throw_roll(roll, held, floor):
    table = given(TRIO, "rule Sota at=F12", "give Mio knife", "start", f"toss knife Sota --roll {roll}")
    assert (table.hands("Sota"), [dropped.at for dropped in table.state.floor], table.hands("Mio")) == (held, floor, [])


@pytest.mark.rule("READY-5", cited=False)
def test_a_tossed_cure_works_even_on_the_dying():
    table = given(TRIO, "rule Sota hp=-1", "give Mio first-aid-kit", "give Mio knife", "start")
    assert table.refuses("toss knife Sota") == "HURT-4"
    assert table.refusal("toss first-aid-kit Mio").reason == "attack.oneself"
    table.given("toss first-aid-kit Sota --roll hit=40 --roll healing=3")
    assert (table["Sota"].hp, table["Sota"].conditions) == (2, ("prone",))


@pytest.mark.rule("SHOOT-2", "SHOOT-4")
def test_a_toss_needs_range_and_a_line():
    table = given(TRIO, "rule Mio str=3", "rule Sota at=F14", "give Mio knife", "start")
    assert table.refuses("toss knife Sota") == "SHOOT-2"
    assert table.given("rule Sota at=F13", "terrain wall A10:K10").refuses("toss knife Sota") == "SHOOT-4"


@pytest.mark.rule("MOVE-2")
def test_an_item_behind_a_wall_cannot_be_fetched():
    table = given(TRIO, "give Sota knife", "rule Sota at=A1 drops=knife at=F8", "terrain wall D1:D20", "start")
    assert table.refusal("hand knife Sota --from auto").reason == "move.no_square_will_do"


@pytest.mark.rule("READY-5", cited=False)
def test_in_simple_combat_a_toss_always_reaches():
    table = given(TRIO, "give Mio knife", "start", "toss knife Sota --roll 40", options="--simple")
    assert table.hands("Sota") == ["knife"]
