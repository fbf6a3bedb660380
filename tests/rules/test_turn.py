"""TURN: the order of a round, and what a turn holds."""

import pytest

from tests.rules.table import given

TRIO = """
add Mio dex=16 --at F7
add Ogre dex=11 hp=40 --side enemy --at G7
add Sota dex=7 --at G8
"""
HOUND = "add Hound dex=19 claw=55 bite=45 attacks=claw,claw,bite body=beast --side enemy --at F8"
SHADE = "add Shade dex=13 unseen=yes --side enemy --at E7"


@pytest.mark.rule("TURN-1")
def test_the_order_is_by_initiative_then_int_then_joining():
    table = given("add A dex=9", "add B dex=9", "add C dex=9 int=11", "add D dex=3 initiative=10", "start")
    assert table.state.order == ("D", "C", "A", "B")
    assert table.refuses("pass --by C") == "TURN-1"


@pytest.mark.rule("TURN-1")
@pytest.mark.parametrize(("dex", "turns"), [(12, ["Ogre", "Sota"]), (11, ["Ogre", "Late", "Sota"])])
def test_a_latecomer_acts_only_if_its_place_has_not_passed(dex, turns):
    table = given(TRIO, "start", "pass", f"add Late dex={dex}")
    assert [table.when("pass").command.by for _ in turns] == turns
    assert table.state.turn is None


@pytest.mark.rule("TURN-1")
@pytest.mark.parametrize(("dex", "turn"), [(6, "Late"), (8, None)])
def test_a_latecomer_slower_than_all_acts_after_all(dex, turn):
    assert given(TRIO, "start", "pass\npass\npass", f"add Late dex={dex}").state.turn == turn


@pytest.mark.rule("TURN-1", cited=False)
def test_a_change_of_initiative_counts_from_the_next_round():
    table = given(TRIO, "start", "rule Sota dex=18")
    assert table.given("pass").state.turn == "Ogre"
    assert table.given("next").state.order == ("Sota", "Mio", "Ogre")


@pytest.mark.rule("TURN-1")
def test_a_combat_starts_once_and_with_somebody():
    assert given().refusal("start").reason == "turn.nobody_to_fight"
    table = given(TRIO)
    assert {table.refusal(line).reason for line in ("next", "pass", "declare Mio aim")} == {"turn.not_started"}
    assert table.given("start").refusal("start").reason == "turn.already_started"


@pytest.mark.rule("TURN-2")
@pytest.mark.parametrize(
    ("line", "order"), [("delay", ("Ogre", "Sota", "Mio")), ("delay --after Ogre", ("Ogre", "Mio", "Sota"))]
)
def test_a_delay_goes_to_a_later_place_for_one_round(line, order):
    table = given(TRIO, "start", line)
    assert (table.state.order, table.state.turn) == (order, "Ogre")
    assert table.given("next").state.turn == "Mio"


@pytest.mark.rule("TURN-2")
def test_no_delay_to_an_earlier_place_or_from_the_last():
    table = given(TRIO, "start", "pass")
    assert table.refuses("delay --after Mio") == "TURN-2"
    assert table.given("pass").refuses("delay") == "TURN-2"


@pytest.mark.rule("TURN-2")
def test_a_delay_allowed_out_of_turn_leaves_the_turn_where_it_is():
    table = given(TRIO, "start", "delay --by Ogre --allow TURN-1")
    assert (table.state.order, table.state.turn) == (("Mio", "Sota", "Ogre"), "Mio")


@pytest.mark.rule("TURN-3")
def test_the_main_action_ends_the_turn():
    table = given(TRIO, "start", "move F6")
    assert table.refuses("move F5 --by Mio") == "TURN-3"
    assert table.given("pass", "pass").refuses("pass") == "TURN-3"


@pytest.mark.rule("TURN-4", cited=False)
@pytest.mark.parametrize(
    "line",
    ["attack Ogre --roll hit=80", "move F5", "heal Mio", "apply whistle", "draw knife", "reload", "flee", "chant"],
)
def test_main_actions(line):
    table = given(TRIO, "give Mio whistle", "give Mio knife --in pack", "give Mio revolver", "rule Mio ammo=1", "start")
    assert table.given(line).state.turn == "Ogre"


@pytest.mark.rule("TURN-4")
def test_one_may_move_before_and_after_picking_up():
    table = given(TRIO, "give Sota knife", "rule Sota at=A1 drops=knife", "rule Sota at=A9", "start")
    assert table.refuses("pick-up knife") == "TURN-4"
    assert table.refuses("pick-up knife --from B1 --to I1") == "MOVE-2"
    table.given("pick-up knife --from B1 --to H1")
    assert (table["Mio"].at, table.hands("Mio"), table.state.floor) == ("H1", ["knife"], ())


@pytest.mark.rule("TURN-4")
def test_an_item_is_applied_to_someone_adjacent_and_used_up():
    table = given(TRIO, "give Mio first-aid-kit", "rule Sota hp=4", "start")
    assert table.refuses("apply first-aid-kit Sota") == "TURN-4"
    table.given("apply first-aid-kit Sota --from auto --roll healing=2")
    assert (table["Sota"].hp, table["Mio"].items) == (6, ())


@pytest.mark.rule("TURN-5")
def test_two_light_actions_and_no_third():
    table = given(TRIO, "give Mio knife", "start", "stow knife", "crouch")
    assert table.refuses("draw knife") == table.refuses("taunt Ogre") == "TURN-5"
    assert table.given("next", "draw knife").state.turn == "Mio"


@pytest.mark.rule("TURN-5")
def test_no_one_acts_between_a_light_action_and_the_main_one():
    table = given(TRIO, SHADE, "start", "crouch")
    assert table.refuses("delay") == "TURN-5"
    assert table.refuses("attack Mio --by Shade") == "TURN-9"


@pytest.mark.rule("TURN-2")
@pytest.mark.parametrize("earlier", ["taunt Ogre --by Sota --sure\npass", "hand knife Sota --from F8"])
def test_a_light_action_taken_out_of_turn_does_not_open_the_turn(earlier):
    table = given(TRIO, "rule Sota dex=12", "give Mio knife", "start", earlier)
    assert table.given("delay").state.order == ("Mio", "Ogre", "Sota")


@pytest.mark.rule("TURN-6")
def test_declaring_outlasts_rulings_and_set_up_but_not_an_action():
    table = given(TRIO, "start", "rule Ogre hp-=1", "give Mio knife", "check Mio luck", "declare Sota all-out-move")
    table.given("crouch")
    assert table.refuses("declare Ogre all-out-attack") == table.refuses("declare Sota none") == "TURN-6"


@pytest.mark.rule("TURN-6")
def test_one_stance_each_until_it_is_withdrawn():
    table = given(TRIO, "start", "declare Mio aim")
    assert table.refuses("declare Mio all-out-move") == "TURN-6"
    assert table.given("declare Mio none", "declare Mio all-out-move")["Mio"].spent.stance == "all-out-move"


@pytest.mark.rule("TURN-6")
def test_stances_come_before_parries():
    table = given(TRIO, "start", "declare Mio parry Ogre")
    assert table.refuses("declare Ogre all-out-attack") == table.refuses("declare Mio aim") == "TURN-6"
    assert table.refuses("declare Mio cover Sota") == "COVER-3"


@pytest.mark.rule("TURN-6", cited=False)
def test_once_the_round_is_under_way_only_the_parry_is_withdrawn():
    table = given(TRIO, "start", "declare Sota all-out-defence", "declare Sota parry Ogre", "pass", "declare Sota none")
    assert (table["Sota"].spent.stance, table["Sota"].spent.parrying) == ("all-out-defence", None)


@pytest.mark.parametrize(
    ("what", "reason"),
    [
        ("parry", "declare.needs_another"),
        ("cover Mio", "declare.needs_another"),
        ("aim Ogre", "declare.names_nobody"),
        ("cover Ogre", "declare.not_an_ally"),
    ],
)
def test_a_declaration_names_whom_it_must(what, reason):
    assert given(TRIO, "start").refusal(f"declare Mio {what}").reason == reason


@pytest.mark.rule("TURN-7")
@pytest.mark.parametrize("line", ["move B2", "crouch", "terrain wall B2", "rule Mio at=B2", "attack Ogre --from B2"])
def test_simple_combat_has_no_squares_or_crouching(line):
    assert given(TRIO, "start", options="--simple").refuses(line) == "TURN-7"


@pytest.mark.rule("MOVE-4", "SHOOT-5")
def test_loose_facts_give_the_usual_modifiers():
    table = given(TRIO, "rule Mio handgun=80", "rule Ogre siz=16", "give Mio revolver", "start", options="--simple")
    assert table.when("attack Ogre --moved 11 --past Sota").targets("hit") == [80 - 10 - 20]


@pytest.mark.rule("TURN-7")
@pytest.mark.parametrize("line", ["attack Ogre --moved 5", "sneak --moved 5"])
def test_a_grid_takes_no_loose_facts(line):
    assert given(TRIO, "start").refuses(line) == "TURN-7"


@pytest.mark.rule("TURN-8")
def test_several_attacks_are_one_main_action_each_with_its_own_target():
    table = given(TRIO, HOUND, "start")
    assert table.when("attack Sota --with bite --roll hit=80").targets("hit") == [45]
    assert table.refuses("attack Mio --with bite") == table.refuses("crouch") == "TURN-8"
    assert table.when("attack Mio --roll hit=80").targets("hit") == [55]
    assert table.state.turn == "Hound"
    assert table.given("attack Sota --roll hit=80").state.turn == "Mio"


@pytest.mark.rule("DODGE-2")
@pytest.mark.rule("TURN-8", cited=False)
def test_all_plays_the_rest_and_each_is_dodged_apart():
    table = given(TRIO, HOUND, "rule Mio dodge=66", "start")
    result = table.when("attack Mio --all --react dodge --roll hit=30,30,30 --roll dodge=20,20,20")
    assert (result.targets("hit"), result.targets("dodge"), table.state.turn) == ([55, 55, 45], [66, 33, 22], "Mio")


@pytest.mark.rule("TURN-8")
def test_a_pass_forgoes_the_rest_and_a_claw_is_never_dropped():
    table = given(TRIO, HOUND, "give Hound claw", "start")
    assert (table.hands("Hound"), table.refuses("drop claw")) == ([], "TURN-8")
    assert table.given("attack Mio --roll hit=80", "pass").state.turn == "Mio"


@pytest.mark.rule("TURN-9")
def test_the_unseen_are_skipped_until_they_act_between_turns():
    table = given(TRIO, SHADE, "start", "pass")
    assert table.state.turn == "Ogre"
    table.given("pass", "attack Mio --by Shade --surprise --roll hit=30")
    assert table.refuses("dodge") == table.refuses("parry --with martial-arts") == "TURN-9"
    table.given("take --roll damage=1")
    assert (table["Shade"].unseen, table.state.turn) == (False, "Sota")
    assert table.given("next", "pass").state.turn == "Shade"


@pytest.mark.rule("TURN-9", cited=False)
def test_one_revealed_takes_its_turn_and_keeps_its_numbers_secret():
    table = given(TRIO, SHADE, "start", "reveal Shade", "pass")
    assert (table.state.turn, table["Shade"].revealed) == ("Shade", False)


@pytest.mark.rule("TURN-9", cited=False)
@pytest.mark.parametrize(("unseen", "target"), [("yes", 70), ("no", 20)])
def test_the_unseen_are_in_no_line_of_fire(unseen, target):
    table = given(TRIO, SHADE, f"rule Shade unseen={unseen}", "rule Ogre at=B7", "rule Mio handgun=70")
    assert table.given("give Mio revolver", "start").when("attack Ogre").targets("hit") == [target]


@pytest.mark.rule("TURN-1")
def test_the_dead_and_the_fled_leave_the_order_and_rejoin_it_if_they_come_back():
    table = given(TRIO, "start", "rule Ogre dead=yes", "rule Sota fled=yes", "next")
    assert table.state.order == ("Mio",)
    table.given("rule Sota fled=no", "rule Ogre dead=no", "pass")
    assert (table.state.order, table.state.turn) == (("Mio", "Ogre", "Sota"), "Ogre")


RIVALS = "add Aki dex=15 --at C5\nadd Ben dex=12 --at C6\nadd Thug --side enemy --at D5\nstart"


@pytest.mark.rule("TURN-6")
def test_cover_may_follow_an_enemys_parry_but_no_other_stance_may():
    table = given(RIVALS, "declare Thug parry Aki", "declare Ben cover Aki")
    assert table.refuses("declare Aki all-out-defence") == "TURN-6"


@pytest.mark.rule("TURN-6")
def test_a_taunt_leaves_declarations_open_and_does_not_reopen_them():
    table = given(RIVALS, "taunt Thug --by Ben --sure", "declare Ben all-out-defence", "pass", "taunt Thug --by Aki")
    assert table.refuses("declare Thug all-out-attack") == "TURN-6"


def test_a_taunt_may_come_while_a_hit_waits():
    assert given(RIVALS, "attack Thug --roll 30", "taunt Thug --by Ben --sure").state.pending == "Thug"


def test_an_unseen_enemys_parry_closes_no_stance():
    table = given(RIVALS, "add Lurker unseen=yes --side enemy", "declare Lurker parry Aki", "declare Aki aim")
    assert table["Aki"].spent.stance == "aim"
