"""MOVE: distance, paths, facing and terrain."""

import pytest

from tests.rules.table import given

PAIR = """
add Mio dex=17 punch=65 --at B7
add Ogre dex=5 hp=40 --side enemy --at T7
"""
CORRIDOR = "terrain wall A6:AD6 A8:AD8"


@pytest.mark.rule("MOVE-1")
@pytest.mark.parametrize("square", ["S6", "R7"])
def test_melee_reaches_only_across_a_side(square):
    table = given(PAIR, f"rule Mio at={square}", "start")
    assert table.refuses("attack Ogre") == "MOVE-1"
    assert table.given("rule Mio at=T6").when("attack Ogre").targets("hit") == [65]


@pytest.mark.rule("MOVE-2")
def test_a_move_counts_columns_plus_rows():
    table = given(PAIR, "start")
    assert table.refuses("move L15") == "MOVE-2"
    assert table.given("move L14")["Mio"].spent.moved == 17


@pytest.mark.rule("MOVE-2", cited=False)
@pytest.mark.parametrize(("set_up", "line", "squares"), [("terrain wall C5:C9", "", 8), ("", "--via C9", 6)])
def test_a_move_takes_the_shortest_open_path_or_the_one_given(set_up, line, squares):
    assert given(PAIR, set_up, "start", f"move D7 {line}")["Mio"].spent.moved == squares


@pytest.mark.rule("MOVE-2")
@pytest.mark.parametrize("opening", ["side=party", "unconscious=yes", "hp=0", "asleep=yes"])
def test_only_an_active_enemy_bars_the_way_but_anyone_takes_up_a_square(opening):
    table = given(PAIR, CORRIDOR, "rule Ogre at=D7", "start")
    assert table.refusal("move E7").reason == "move.no_way"
    assert table.given(f"rule Ogre {opening}").refusal("move D7 --allow MOVE-2").reason == "move.occupied"
    assert table.given("move E7")["Mio"].at == "E7"


@pytest.mark.rule("MOVE-2")
def test_the_keeper_may_allow_a_way_through():
    assert given(PAIR, "terrain water D1:D20", "start", "move E7 --allow MOVE-2")["Mio"].spent.moved == 3


@pytest.mark.rule("MOVE-2")
def test_no_moving_after_an_attack():
    table = given(PAIR, "rule Mio at=S7 attacks=punch,kick", "start", "attack Ogre --roll hit=80")
    assert table.refusal("attack Ogre --from T6").reason == "move.after_attacking"


@pytest.mark.rule("MOVE-2")
@pytest.mark.parametrize("origin", ["auto", "behind"])
def test_there_may_be_no_square_to_attack_from(origin):
    table = given(PAIR, "rule Ogre at=AD7", "terrain wall AC1:AC20", "start")
    assert table.refusal(f"attack Ogre --from {origin}").reason == "move.no_square_will_do"


@pytest.mark.rule("MOVE-3", cited=False)
@pytest.mark.parametrize(
    ("line", "facing"),
    [("move B3", "north"), ("move B3 --facing west", "west"), ("move A9 --via B9", "west"),
     ("move B7 --facing south", "south"), ("move B7", "east")],
)  # fmt: skip
def test_a_mover_faces_along_the_last_step_unless_told(line, facing):
    assert given(PAIR, "start", line)["Mio"].facing == facing


@pytest.mark.rule("MOVE-3", cited=False)
def test_turning_is_free_and_an_attacker_turns_but_not_a_defender():
    table = given(PAIR, "rule Mio at=T6", "start", "face north", "face west", "face north")
    assert (table["Mio"].facing, table["Mio"].spent.lights) == ("north", 0)
    assert table.refuses("face east --by Ogre") == "TURN-1"
    table.given("attack Ogre --roll hit=30", "dodge")
    assert (table["Mio"].facing, table["Ogre"].facing) == ("south", "west")


@pytest.mark.rule("MOVE-4")
@pytest.mark.parametrize(("start", "target"), [("N7", 60), ("J7", 60), ("I7", 55), ("E7", 55), ("D7", 50)])
def test_each_full_five_squares_cost_five(start, target):
    table = given(PAIR, f"rule Mio at={start}", "start")
    assert table.when("attack Ogre --from S7").targets("hit") == [target]


@pytest.mark.rule("MOVE-4", cited=False)
def test_four_squares_cost_nothing():
    assert given(PAIR, "rule Mio at=O7", "start").when("attack Ogre --from S7").targets("hit") == [65]


@pytest.mark.rule("MOVE-5", cited=False)
def test_a_norito_on_the_move_has_no_penalty():
    table = given(PAIR, "spell Ward norito=yes check=prayer armor=1", "rule Mio prayer=72", "start")
    assert table.when("cast Ward --from N7").targets("check") == [72]
    assert table["Mio"].at == "N7"


@pytest.mark.rule("MOVE-6", cited=False)
@pytest.mark.parametrize(
    ("kind", "stops_shots"), [("wall", True), ("pillar", True), ("low", False), ("water", False), ("pit", False)]
)
def test_all_terrain_stops_walking_and_some_stops_shots(kind, stops_shots):
    table = given(PAIR, f"terrain {kind} D1:D20", "give Mio automatic", "start")
    assert [table.refusal(f"move {to}").reason for to in ("D7", "E7")] == ["move.obstacle", "move.no_way"]
    if stops_shots:
        assert table.refuses("attack Ogre") == "SHOOT-4"
    else:
        assert table.when("attack Ogre").targets("hit") == [20]


@pytest.mark.rule("MOVE-6")
def test_one_knocked_into_a_pit_stays_there_for_the_keeper():
    table = given(PAIR, "rule Mio at=S7 headbutt=70 budo-grappling=70", "terrain pit V7", "start")
    table.given("attack Ogre --technique tackle --push 3 --roll hit=40")
    assert "MOVE-6" in table.when("take --roll damage=1").invited
    assert table["Ogre"].at == "V7"


@pytest.mark.rule("MOVE-6")
def test_no_wall_is_built_on_someone():
    assert given(PAIR).refuses("terrain wall A7:C7") == "MOVE-6"


@pytest.mark.rule("MOVE-7")
def test_what_is_unseen_can_be_hit_only_by_firing_at_its_square():
    table = given(PAIR, "rule Ogre unseen=yes", "give Mio automatic", "start")
    assert table.refuses("attack Ogre") == "MOVE-7"
    assert table.given("attack T9 --roll hit=15").state.pending is None
    assert table.given("next", "attack T7 --roll hit=15").state.pending == "Ogre"
