import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule


def armed(weapon, *lines, mio="", rook="", options=""):
    """Mio is six squares west of Rook, who is at K10."""
    skills = "handgun=66 rifle=66 shotgun=66 smg=44 bow=66 throw=66 mechanical-repair=55"
    at = "" if "--simple" in options else "at=E10"
    return mio_first(f"give Mio {weapon}", *lines, mio=f"{skills} {at} {mio}", rook=rook, options=options)


def chance(table, flags=""):
    return table.when(f"attack Rook {flags} --roll hit=90 --roll stray=90").targets("hit")[0]


def gun(table):
    return table["Mio"].in_hands[0]


def ren(square, keys=""):
    return f"add Ren dex=2 hp=80 dodge=48 {keys} --at {square}"


@rule("SHOOT-1")
def test_each_shot_is_rolled_up_to_the_rate_and_the_rounds_left():
    table = armed("automatic", "rule Mio ammo=5")
    assert table.refuses("attack Rook --shots 4") == "SHOOT-1"
    result = table.when("attack Rook --shots 3 --react take --roll hit=66,67,13")
    assert result.levels("hit") == ["success", "failure", "special"]
    assert table.given("next").refuses("attack Rook --shots 3") == "SHOOT-1"
    assert gun(table.given("attack Rook --shots 2 --roll hit=80,80")).ammo == 0


@rule("SHOOT-1")
@pytest.mark.parametrize("flags", ["--shots 2", "--burst 3", "--reload"])
def test_a_fist_does_not_fire(flags):
    assert mio_first().refuses(f"attack Rook {flags}") == "SHOOT-1"


@rule("SHOOT-2")
@pytest.mark.parametrize(
    ("weapon", "flags", "furthest", "beyond"),
    [("revolver", "", "U15", "U16"), ("rock", "", "O15", "O16"), ("throwing-knife", "", "Y14", "Y15"),
     ("small-club", "--throw", "O15", "O16"), ("bolt-rifle", "--throw", "O15", "O16")],
)  # fmt: skip
def test_range_is_columns_plus_rows_and_a_throws_comes_from_str(weapon, flags, furthest, beyond):
    assert armed(weapon, mio=f"str=4 at={beyond}").refuses(f"attack Rook {flags}") == "SHOOT-2"
    assert chance(armed(weapon, mio=f"str=4 at={furthest}"), flags) == 66


@rule("SHOOT-2")
def test_a_table_may_halve_for_each_further_range():
    for square, target in {"G10": 66, "F10": 33, "C10": 33, "B10": 16}.items():
        table = mio_first(
            "weapon stub --like revolver range=4",
            "give Mio stub",
            mio=f"handgun=66 at={square}",
            options="--option long-range=halve",
        )
        assert chance(table) == target


@rule("SHOOT-2", cited=False)
def test_what_is_thrown_lies_by_the_target_and_auto_comes_just_in_range():
    table = armed("rock", mio="str=2").given("attack Rook --from auto --roll hit=90")
    assert (table["Mio"].at, table.hands("Mio"), table.state.floor[0].at) == ("H10", [], "K10")


@rule("SHOOT-3")
@pytest.mark.parametrize(("skill", "flags", "target"), [(64, "", 94), (66, "", 95), (88, "--part leg", 80)])
def test_point_blank_adds_30_up_to_95_before_penalties(skill, flags, target):
    assert chance(armed("revolver", mio=f"handgun={skill} at=J10"), flags) == target


@rule("SHOOT-3", cited=False)
@pytest.mark.parametrize("square", ["I10", "J9"])
def test_it_takes_a_shared_side(square):
    assert chance(armed("revolver", mio=f"at={square}")) == 66


@rule("SHOOT-3")
def test_it_costs_the_shooters_defence_for_the_round():
    table = armed("revolver", mio="at=J10 martial-arts=70").given("attack Rook --roll hit=96", "attack Mio --roll 20")
    assert table.refuses("parry --with martial-arts") == "SHOOT-3"
    assert table.when("dodge --roll dodge=30").targets("dodge") == [44]
    table.given("next", "pass", "attack Mio --roll hit=20")
    assert table.when("dodge --roll dodge=30").targets("dodge") == [64]


@rule("SHOOT-4")
@pytest.mark.parametrize(("terrain", "square"), [("pillar H10", "E10"), ("wall H10", "E10"), ("pillar I8", "G6")])
def test_walls_and_pillars_stop_a_shot(terrain, square):
    assert armed("revolver", f"terrain {terrain}", mio=f"at={square}").refuses("attack Rook") == "SHOOT-4"


@rule("SHOOT-4", cited=False)
@pytest.mark.parametrize(
    ("line", "square"),
    [("terrain low H10", "E10"), ("terrain pillar I9 J8", "G6"), ("terrain pillar I10", "E9"), (ren("I10"), "E9")],
)
def test_a_line_may_cross_furniture_touch_corners_or_lean_past(line, square):
    assert chance(armed("revolver", line, mio=f"at={square}")) == 66


@rule("SHOOT-5")
def test_someone_in_the_way_costs_less_the_larger_the_target():
    for size, cost in {9: 50, 11: 50, 12: 45, 20: 5, 21: 0, 30: 0}.items():
        assert chance(armed("revolver", ren("H10", "siz=11"), rook=f"siz={size}")) == 66 - cost


@rule("SHOOT-5")
def test_of_several_the_worst_counts():
    table = armed("revolver", ren("G10", "siz=9"), "add Vole dex=2 siz=14 --side enemy --at I10", rook="siz=17")
    assert chance(table) == 66 - 35


@rule("SHOOT-5", cited=False)
def test_the_fallen_are_not_in_the_way():
    assert chance(armed("revolver", ren("H10"), "rule Ren prone=yes")) == 66


@rule("SHOOT-5", "SHOOT-6", "TURN-7")
def test_in_simple_combat_the_keeper_says_who_is_in_the_way():
    table = armed("revolver", "add Ren dex=2 siz=6", options="--simple")
    assert table.when("attack Rook --past Ren --roll hit=60 --roll stray=20").targets("hit") == [36]
    assert table.state.pending == "Ren"
    assert armed("revolver", ren("H3")).refuses("attack Rook --past Ren") == "TURN-7"


@rule("SHOOT-6")
@pytest.mark.parametrize(
    ("weapon", "flags", "rate"),
    [("bolt-rifle", "", 15), ("revolver", "", 20), ("submachine-gun", "", 20), ("shotgun", "", 30), ("bow", "", 20),
     ("crossbow", "", 15), ("throwing-knife", "", 15), ("rock", "", 15), ("large-club", "--throw", 25)],
)  # fmt: skip
def test_a_miss_strays_at_or_under_the_weapons_rate(weapon, flags, rate):
    for roll, pending in [(rate, "Ren"), (rate + 1, None)]:
        table = armed(weapon, ren("K11")).given(f"attack Rook {flags} --roll hit=80 --roll stray={roll}")
        assert table.state.pending == pending


@rule("SHOOT-6", cited=False)
@pytest.mark.parametrize(
    ("square", "rolls"), [("K9", [20, 20]), ("G10", [20, 20]), ("K12", []), ("L10", []), ("J9", []), ("D10", [])]
)
def test_each_miss_endangers_the_line_and_the_targets_sides(square, rolls):
    table = armed("automatic", ren(square))
    assert table.when("attack Rook --shots 3 --roll hit=80,10,80 --roll stray=50,50").targets("stray") == rolls


@rule("SHOOT-6", cited=False)
@pytest.mark.parametrize(("weapon", "rates"), [("shotgun", [10]), ("revolver", [])])
def test_aiming_takes_20_off_the_rate(weapon, rates):
    table = armed(weapon, ren("K9"), mio="shotgun=40 handgun=40").given("declare Mio aim")
    assert table.when("attack Rook --roll hit=80 --roll stray=50").targets("stray") == rates


@rule("SHOOT-7", cited=False)
@pytest.mark.parametrize(
    ("keys", "roll", "rolls"),
    [("bow=79", 90, [20]), ("bow=80", 90, []), ("bow=80", 96, [20]), ("at=J9", 90, []), ("at=J9", 96, [20])],
)
def test_a_sure_or_close_shot_strays_only_on_a_fumble(keys, roll, rolls):
    table = armed("bow", ren("K11"), mio=keys)
    assert table.when(f"attack Rook --roll hit={roll} --roll stray=50").targets("stray") == rolls


@rule("SHOOT-7", cited=False)
@pytest.mark.parametrize(("lot", "victim"), [(1, "Ren"), (2, "Vole")])
def test_the_victim_is_drawn_by_lot_and_dodges_after_the_target(lot, victim):
    table = armed("revolver", ren("K9"), "add Vole dex=2 dodge=48 --side enemy --at K11")
    assert (
        table.given(f"attack Rook --shots 2 --roll hit=80,30 --roll stray=3 --roll lot={lot}").state.pending == "Rook"
    )
    assert table.given("take").state.pending == victim
    assert table.when("dodge --roll dodge=30").targets("dodge") == [48]


@rule("SHOOT-8")
def test_a_fumble_jams_the_gun_and_ends_the_volley():
    table = armed("automatic")
    assert table.when("attack Rook --shots 3 --react take --roll hit=30,96,30").levels("hit") == ["success", "fumble"]
    assert table.given("next").refuses("attack Rook") == "SHOOT-8"


@rule("SHOOT-8")
@pytest.mark.parametrize(
    ("weapon", "roll", "skill", "die", "rounds"),
    [
        ("automatic", 97, "mechanical-repair", 2, 1),
        ("automatic", 97, "handgun", 2, 2),
        ("automatic", 98, "mechanical-repair", 3, 3),
        ("revolver", 100, "mechanical-repair", 1, 7),
    ],
)
def test_the_worse_the_jam_the_longer_the_repair(weapon, roll, skill, die, rounds):
    table = armed(weapon).given(f"attack Rook --roll hit={roll}", "next")
    assert table.refuses("attack Rook") == "SHOOT-8"
    table.given(f"repair --with {skill} --roll repair=55 --roll rounds={die}", "next")
    for _ in range(rounds - 1):
        assert table.refuses("attack Rook") == "SHOOT-8"
        table.given("repair", "next")
    assert chance(table) == 66


@rule("SHOOT-8")
def test_a_repair_takes_a_jam_the_right_skill_and_a_success():
    table = armed("automatic")
    assert table.refuses("repair") == "SHOOT-8"
    table.given("attack Rook --roll hit=98", "next")
    assert table.refuses("repair --with handgun") == "SHOOT-8"
    assert table.given("repair --roll repair=56", "next").refuses("attack Rook") == "SHOOT-8"


@rule("SHOOT-8", cited=False)
@pytest.mark.parametrize("weapon", ["revolver", "bolt-rifle", "shotgun", "bow"])
def test_a_simple_action_only_loses_the_round(weapon):
    assert chance(armed(weapon).given("attack Rook --roll hit=99", "next")) == 66


@rule("SHOOT-9")
def test_under_80_reloading_takes_the_turn():
    table = armed("revolver", "rule Mio ammo=0", mio="handgun=79")
    assert table.refuses("attack Rook --reload") == "SHOOT-9"
    assert (gun(table.given("reload")).ammo, table.state.turn) == (6, "Rook")


@rule("SHOOT-9")
def test_with_80_one_reloads_and_fires_in_haste():
    table = armed("shotgun", "rule Mio ammo=0", ren("K9"), mio="shotgun=80")
    result = table.when("attack Rook --reload --roll hit=70 --roll stray=60")
    assert (result.targets("hit"), result.targets("stray"), gun(table).ammo) == ([50], [40], 1)


@rule("SHOOT-9", "READY-1")
def test_only_a_gun_in_hand_is_reloaded():
    table = armed("rock", "give Mio revolver --in waist", mio="throw=90")
    assert table.refuses("reload") == table.refuses("attack Rook --reload") == "SHOOT-9"
    assert table.refuses("reload revolver") == "READY-1"


@rule("SHOOT-10")
def test_a_shotguns_damage_falls_with_range():
    for square, damage in {"A10": 20, "A9": 10, "U20": 10, "V20": 5}.items():
        table = armed("pump-shotgun", mio=f"at={square}")
        assert table.when("attack Rook --react take --roll hit=30 --roll damage=5,5,5,5").damage("Rook") == [damage]


@rule("SHOOT-10")
@pytest.mark.parametrize(("rounds", "target"), [(3, 59), (8, 84), (9, 88), (20, 88)])
def test_a_burst_adds_5_a_round_up_to_twice_the_skill(rounds, target):
    table = armed("submachine-gun")
    assert (chance(table, f"--burst {rounds}"), gun(table).ammo) == (target, 30 - rounds)


@rule("SHOOT-10", "HURT-5")
def test_a_die_gives_its_hits_and_only_the_first_impales():
    table = armed("submachine-gun", rook="weak=impale").given("attack Rook --burst 6 --roll hit=10 --roll burst=3")
    assert table.when("take --roll damage=1,2,3,4").damage("Rook") == [7, 5, 6]


@rule("SHOOT-10")
def test_a_burst_takes_a_gun_that_has_one_and_is_no_volley():
    assert armed("automatic").refuses("attack Rook --burst 3") == "SHOOT-10"
    assert armed("assault-rifle").refuses("attack Rook --burst 3 --shots 2") == "SHOOT-10"


@rule("SHOOT-1", cited=False)
def test_what_a_creature_spits_is_never_used_up():
    table = mio_first("weapon spit damage=1D4 range=8 natural=yes", "rule Mio attacks=spit spit=58 at=E10")
    assert chance(table) == chance(table.given("next")) == 58
