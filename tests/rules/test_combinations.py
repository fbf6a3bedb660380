"""Rules that meet. The engine has no code for any of these: the parts compose."""

import pytest

from tests.rules.duels import mio_first, rook_first, rules_of

rule = pytest.mark.rule


@rule("EFFECT-1", "SIDE-1", "MOVE-4", "HURT-6", "SHOOT-5", "CROUCH-2")
def test_a_boosted_moving_sideways_head_shot_past_a_crouching_ally():
    lines = "give Mio revolver", "add Ren dex=18 siz=14 --at H10", "effect Mio Omen skill=25 damage=2"
    table = mio_first(*lines, mio="handgun=82 at=E17", rook="siz=12").given("crouch", "pass")
    result = table.when("attack Rook --from E10 --sideways --part head --shots 2 --roll hit=26,56")
    assert result.targets("hit") == [71 - 5 - 30 - 10, 71 - 5 - 10]
    assert rules_of(result.checks("hit")[0]) == ["CHECK-1", "EFFECT-1", "SIDE-1", "MOVE-4", "HURT-6", "SHOOT-5"]
    assert table.when("take --roll damage=4,4 --roll head=1").damage("Rook") == [4 + 3 + 2, 4 + 2]


@rule("AIM-2", "STATE-1", "HURT-6")
def test_a_bonuss_ceiling_comes_before_the_halving_of_a_prone_shooter():
    table = mio_first("give Mio revolver", mio="handgun=72 prone=yes").given("declare Mio aim")
    assert table.when("attack Rook --part leg --roll hit=90").targets("hit") == [95 // 2 - 15]


@rule("SNEAK-2", "MOVE-4", "DUAL-2", "BACK-1", "DUAL-3")
def test_sneaking_up_behind_with_two_knives():
    table = mio_first("give Mio knife", "give Mio knife", mio="knife=88 sneak=72 str=12 at=Q10", rook="dodge=84")
    table.given("sneak --to L10 --roll sneak=40")
    result = table.when("attack Rook --dual --react dodge --roll hit=14,9 --roll dodge=20")
    assert (result.targets("hit"), result.targets("dodge")) == ([98 - 5 - 20] * 2, [(84 - 30) // 2])


@rule("ALLOUT-2", "STATE-1", "BACK-1")
def test_a_prone_defenders_third_dodge_from_behind():
    table = rook_first(mio="dodge=150 prone=yes facing=west", rook="attacks=claw,claw,bite")
    result = table.given("declare Mio all-out-defence").when("attack Mio --all --react dodge --roll hit=20,20,20")
    assert result.targets("dodge") == [45, 45, 7]


@rule("READY-3", "CROUCH-1", "BACK-2", "GEAR-1")
def test_an_overloaded_crouching_master_parries_from_behind():
    lines = "give Mio spear --in back", "give Mio axe --in back", "give Mio knuckles"
    table = rook_first(*lines, mio="martial-arts=94 crouching=yes facing=west").given("attack Mio --roll hit=20")
    assert table.when("parry --with martial-arts --roll parry=7").targets("parry") == [94 // 2 // 2 - 10 - 5]


@rule("PARRY-5", "STAT-6", "ALLOUT-3", "HURT-1")
def test_a_parried_club_meets_resistance_bracing_and_armour():
    table = rook_first("give Rook large-club", mio="str=13 resist=blunt armor=1", rook="str=18 siz=16")
    table.given("declare Mio all-out-defence", "attack Mio --roll hit=20")
    assert table.when("parry --roll parry=40 --roll damage=8 --roll db=6").damage("Mio") == [14 // 2 // 2 - 1 - 1]


@rule("ART-2", "SIDE-1", "MOVE-4", "BACK-1")
@pytest.mark.parametrize(
    ("options", "keys", "flags"), [("", "at=L16", "--from behind"), ("--simple", "", "--from behind --moved 6")]
)
def test_a_rushs_second_blow_is_as_sideways_as_hurried_and_as_far_behind_as_the_first(options, keys, flags):
    table = mio_first(mio=f"punch=87 budo-striking=70 {keys}", options=options)
    result = table.when(
        f"attack Rook --technique rush --sideways {flags} --react dodge --roll hit=40,40 --roll rush=40"
        " --roll dodge=80 --allow DODGE-2"
    )
    assert (result.targets("hit"), result.targets("dodge")) == ([58 - 5, 58 - 5 - 10], [26, 0])
    assert [check.steps[-1].rule for check in result.checks("dodge")] == ["BACK-1"] * 2


@rule("COVER-1", "ART-5")
def test_a_late_cover_undoes_a_tackle_and_takes_it_instead():
    table = rook_first("add Ren dex=12 hp=80 --at J11", rook="headbutt=70 budo-grappling=70")
    table.given(
        "attack Mio --technique tackle --push 2 --roll hit=40", "dodge --roll 80 --roll damage=3 --roll shock=90"
    )
    assert (table["Mio"].at, table["Mio"].conditions) == ("H10", ("prone", "unconscious"))
    table.given("cover --by Ren --roll cover=50 --roll shock=30 --roll balance=30")
    assert (table["Mio"].at, table["Mio"].hp, table["Mio"].conditions) == ("J10", 80, ())
    assert (table["Ren"].at, table["Ren"].hp) == ("H11", 77)


@rule("COVER-1", "PARRY-9")
def test_a_covering_parry_can_break_the_coverers_blade():
    table = rook_first("add Ren dex=12 hp=80 knife=70 --at J11", "give Ren knife", "give Rook tachi", rook="katana=70")
    table.given("declare Ren cover Mio", "attack Mio --roll hit=40")
    result = table.when("cover --by Ren --parry knife --roll cover=50 --roll parry=50 --roll damage=6,7")
    assert (result.damage("Ren"), table.hands("Ren"), table["Mio"].hp) == ([4], [], 80)


@rule("SHOOT-6", "SHOOT-10", "BACK-1")
def test_a_stray_charge_of_shot_does_the_damage_of_the_bystanders_range():
    table = mio_first(
        "give Mio shotgun", "add Ren dex=2 hp=80 dodge=70 --at F10", mio="shotgun=70 at=A10", rook="at=P10"
    )
    result = table.when("attack Rook --shots 2 --roll hit=20,21 --roll stray=30")
    assert result.targets("hit") == [20, 20]
    assert table.when("take --roll damage=2,2").damage("Rook") == [4]
    result = table.when("dodge --roll dodge=41 --roll damage=2,2,2,2")
    assert (result.targets("dodge"), result.damage("Ren")) == ([40], [8])


@rule("RIDE-2")
def test_an_adept_in_the_saddle_dodges_for_the_mount_but_does_not_parry_for_it():
    table = mio_first("add Wing --like byakhee --at K11", mio="ride=60 martial-arts=75 at=J11")
    table.given("mount Wing", "pass", "attack Wing --roll hit=20")
    assert table.refuses("parry --with martial-arts") == "RIDE-2"
    assert table.when("dodge --roll dodge=30").targets("dodge") == [64]
