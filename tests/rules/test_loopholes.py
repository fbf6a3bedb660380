"""Rules that meet: no line is a way round another's limit, and no hand does two jobs."""

import pytest

from keeperlog.domain import events as e
from tests.rules.duels import mio_first, rook_first

rule = pytest.mark.rule

STEED = "add Wing --like byakhee --at J11"
TWO_KNIVES = ("give Mio knife", "give Mio butcher-knife --in off-hand")


def struck(*lines, mio="", declare="parry Rook", first=()):
    """Rook has punched Mio, after she has done `first`."""
    table = mio_first(*lines, mio=f"martial-arts=70 budo-striking=70 {mio}")
    return table.given(f"declare Mio {declare}", *first, "pass", "attack Mio --roll hit=40")


def in_the_saddle(*lines, ride):
    return struck(
        "add Wing --like byakhee --at K11", *lines, mio=f"at=J11 motorcycle=50 ride={ride}", first=["mount Wing"]
    )


@rule("ALLOUT-2")
def test_all_out_defence_earns_no_counter():
    table = struck(declare="all-out-defence")
    assert table.when("parry --with martial-arts --roll parry=10").of(e.CounterEarned) == []
    assert table.refuses("counter") == "ALLOUT-2"


@rule("HAND-2")
@pytest.mark.parametrize("held", [["give Mio assault-rifle"], TWO_KNIVES])
@pytest.mark.parametrize("means", ["punch", "kick"])
def test_a_bare_parry_needs_a_free_hand(held, means):
    assert struck(*held).refuses(f"parry --with {means}") == "HAND-2"
    assert struck("give Mio knife").when(f"parry --with {means}").checks("parry")


@pytest.mark.parametrize(
    ("held", "means", "refused_by"),
    [
        ("", "budo", "RIDE-3"),
        ("give Mio large-club", "large-club", "RIDE-3"),
        ("rule Mio iai=60\ngive Mio katana --in waist", "iai", "RIDE-3"),
        ("give Mio knife", "punch", "HAND-2"),
    ],
)
def test_the_hand_that_holds_on_does_not_parry(held, means, refused_by):
    assert in_the_saddle(held, ride=49).refuses(f"parry --with {means}") == refused_by
    assert in_the_saddle(held, ride=50).when(f"parry --with {means}").checks("parry")


@pytest.mark.parametrize(("ride", "left"), [(49, []), (50, ["knife"])])
def test_a_poor_rider_lets_go_of_a_knife_to_parry_with_an_art(ride, left):
    assert in_the_saddle("give Mio knife", ride=ride).given("parry --with martial-arts").hands("Mio") == left


@rule("RIDE-3")
def test_a_poor_rider_with_both_hands_full_cannot_attack():
    table = mio_first(STEED, "give Mio revolver", "give Mio flashlight --in off-hand", mio="motorcycle=50")
    assert table.given("mount Wing").refuses("attack Rook") == "RIDE-3"
    assert table.given("drop flashlight").when("attack Rook").checks("hit")


@pytest.mark.parametrize(
    ("gear", "held", "place"),
    [
        ("sling", "flashlight", "waist"),
        ("sling", "katana", "back"),
        ("sling", "knife", None),
        ("military-kit", "assault-rifle", "back"),
        ("military-kit", "large-club", None),
        ("whistle", "flashlight", None),
    ],
)
def test_what_hangs_from_a_strap_does_not_fall(gear, held, place):
    table = struck(f"give Mio {gear}", f"give Mio {held} --in hand").given("parry --with budo")
    assert next((item.place for item in table["Mio"].items if item.name == held), None) == place


@pytest.mark.parametrize(("line", "facing"), [("move J5", "north"), ("face west", "west"), ("pass", "south")])
def test_a_mount_faces_as_its_rider_does(line, facing):
    table = mio_first(STEED, mio="ride=50 facing=south").given("mount Wing", line)
    assert table["Wing"].facing == table["Mio"].facing == facing


def test_a_load_faces_as_its_carrier_does():
    table = mio_first("add Ren dex=5 --at J11").given("carry Ren --to F10 --roll contest=20")
    assert (table["Ren"].at, table["Ren"].facing) == ("F10", "west")


@rule("SNEAK-1", cited=False)
@pytest.mark.parametrize(
    ("start", "roll", "again", "to_hit"), [("P10", 75, [], 60), ("Q10", 70, [70], 55), ("Q10", 71, [70], 45)]
)
def test_walking_on_judges_the_sneak_roll_again(start, roll, again, to_hit):
    table = mio_first(mio=f"sneak=75 at={start}", rook="facing=west").given(f"sneak --roll sneak={roll}")
    result = table.when("attack Rook --from L10")
    assert (result.targets("sneak"), result.targets("hit")) == (again, [to_hit])


@pytest.mark.parametrize(("sneak", "attack", "to_hit"), [("", "--moved 5", 45), ("--moved 5 --mod 5", "", 55)])
def test_in_simple_combat_either_line_may_state_the_walk(sneak, attack, to_hit):
    table = mio_first(mio="sneak=75", options="--simple").given(f"sneak {sneak} --roll sneak=73")
    assert table.when(f"attack Rook {attack}").targets("hit") == [to_hit]


@rule("HURT-8")
@pytest.mark.parametrize("moving", ["sneak --to J12", "hide --to J12", "sneak --to J11"])
def test_a_healers_reach_counts_from_where_the_turn_began(moving):
    def came_from(start):
        return mio_first("add Ren dex=5 --at J13", "terrain low I12", mio=f"at={start}").given(moving)

    assert came_from("J7").refuses("heal Ren --from auto") == "HURT-8"
    assert came_from("J8").when("heal Ren --from auto").checks("heal")


@rule("SHOOT-6")
@pytest.mark.parametrize(("stray", "pending"), [(20, "Lurker"), (21, None)])
def test_a_stray_finds_and_reveals_the_unseen(stray, pending):
    table = mio_first("add Lurker unseen=yes --side enemy --at K9", "give Mio revolver", mio="at=E10")
    table.given(f"attack Rook --roll hit=90 --roll stray={stray}")
    assert (table.state.pending, table["Lurker"].unseen) == (pending, pending is None)


@rule("IAI-3")
def test_a_hurried_cut_is_at_minus_20_on_both_halves():
    table = rook_first("give Mio katana --in waist", mio="katana=90 iai=60")
    table.given("attack Mio --roll hit=40", "parry --with iai --roll parry=90")
    result = table.when("attack Rook --art iai --roll sheathe=40 --roll hit=41")
    assert (result.targets("hit"), result.targets("art"), table.state.pending) == ([70], [40], None)


@pytest.mark.parametrize(("blade", "damage"), [("knife", 9), ("butcher-knife", 5)])
def test_the_off_hand_is_the_off_hand_when_it_strikes_alone(blade, damage):
    table = mio_first(*TWO_KNIVES, "effect Mio Omen damage=2", mio="knife=80 str=13 siz=12")
    table.given(f"attack Rook --with {blade} --roll hit=40")
    assert table.when("take --roll damage=3 --roll db=4").damage("Rook") == [damage]


@rule("DUAL-1")
@pytest.mark.parametrize("how", ["--dual", "--with kukri"])
def test_any_heavy_knife_in_the_off_hand_takes_strength(how):
    lines = "weapon kukri skill=knife damage=1D4+2", "give Mio knife", "give Mio kukri"
    assert mio_first(*lines, mio="knife=80 str=14").refuses(f"attack Rook {how}") == "DUAL-1"
    assert mio_first(*lines, mio="knife=80 str=15").when(f"attack Rook {how}").checks("hit")


@pytest.mark.parametrize(
    ("gun", "roll", "jam"), [("automatic", 98, "jammed"), ("automatic", 100, "jammed"), ("revolver", 100, None)]
)
def test_a_fumble_that_luck_saves_from_breaking_still_stops_the_gun(gun, roll, jam):
    table = mio_first(f"give Mio {gun}", mio="at=E10").given("declare Mio aim")
    assert table.when(f"attack Rook --shots 2 --roll hit={roll},50 --roll luck=10").levels("hit") == ["fumble"]
    left = table["Mio"].items[0].jam
    assert (left and left.severity) == jam


@pytest.mark.parametrize(("job", "target"), [("公安", 55), ("レスキュー", 60), ("public-security", 55), ("clerk", 50)])
def test_public_security_and_rescue_work_help_to_lift(job, target):
    assert mio_first("add Ren dex=5 --at J11", mio=f"job={job}").when("carry Ren").targets("contest") == [target]


@rule("RIDE-6")
def test_a_whistle_summons_nothing_without_the_spell():
    assert mio_first("give Mio whistle").refuses("summon") == "RIDE-6"
    assert "chanting" in mio_first("give Mio whistle", mio="spells=ビヤーキーの召喚").given("summon")["Mio"].conditions


@pytest.mark.parametrize(("roll", "technique", "art"), [(60, "feint", "budo"), (61, None, None)])
def test_a_feint_takes_both_parts_of_its_roll(roll, technique, art):
    table = mio_first(mio="punch=90 budo-striking=60").given(f"attack Rook --technique feint --roll hit={roll}")
    assert (table.state.hits[0].technique, table.state.hits[0].art) == (technique, art)
