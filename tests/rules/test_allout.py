import pytest

from tests.rules.duels import mio_first, rook_first
from tests.rules.table import given

rule = pytest.mark.rule

FLANKED = ("add Vole dex=4 --side enemy --at J9", "add Wasp dex=3 --side enemy --at I10")


def all_out(*lines, **keys):
    return mio_first(*lines, **keys).given("declare Mio all-out-attack")


@rule("ALLOUT-1", cited=False)
@pytest.mark.parametrize(
    ("keys", "weapons"),
    [("", ["punch", "kick"]), ("attacks=claw,bite", ["claw", "bite"] * 2), ("attacks=claw,bite", ["punch", "claw"])],
)
def test_an_all_out_attack_doubles_the_blows(keys, weapons):
    table = all_out(mio=keys)
    for weapon in weapons:
        assert table.state.turn == "Mio"
        table.when(f"attack Rook --with {weapon} --roll hit=90")
    assert table.state.turn == "Rook"


@rule("ALLOUT-1")
@pytest.mark.parametrize("line", ["move H10", "attack Rook --with kick --from K9", "crouch", "attack Rook", "flee"])
def test_it_leaves_no_move_shot_or_anything_else(line):
    assert all_out("give Mio revolver").refuses(line) == "ALLOUT-1"


@rule("ALLOUT-1", "ALLOUT-4", cited=False)
@pytest.mark.parametrize(("stance", "refusing"), [("all-out-attack", "ALLOUT-1"), ("all-out-move", "ALLOUT-4")])
def test_neither_attacking_nor_running_all_out_leaves_a_defence(stance, refusing):
    table = rook_first(mio="martial-arts=70").given(f"declare Mio {stance}", "attack Mio --roll hit=20")
    assert table.refuses("dodge") == table.refuses("parry --with martial-arts") == refusing


@rule("ALLOUT-1")
def test_after_an_unarmed_blow_fells_the_second_goes_elsewhere_but_not_behind():
    table = all_out(*FLANKED, rook="hp=3").given("attack Rook --react take --roll hit=20 --roll damage=3")
    assert table.refuses("attack Wasp") == table.refuses("attack Wasp --facing north") == "ALLOUT-1"
    assert table.when("attack Vole --roll hit=90").targets("hit") == [50]


@rule("ALLOUT-1")
@pytest.mark.parametrize(("weapon", "hp"), [("punch", 40), ("knife", 3)])
def test_otherwise_it_stays_on_its_target(weapon, hp):
    table = all_out(*FLANKED, "give Mio knife", rook=f"hp={hp}")
    table.given(f"attack Rook --with {weapon} --react take --roll hit=20 --roll damage=3")
    assert table.refuses("attack Vole --with punch") == "ALLOUT-1"


@rule("ALLOUT-1")
def test_an_all_out_grapple_invites_a_ruling():
    assert all_out().when("attack Rook --with grapple --roll hit=60").invited == ["ALLOUT-1"]


def braced(*lines, **keys):
    return rook_first(*lines, **keys).given("declare Mio all-out-defence")


@rule("ALLOUT-2")
def test_all_out_defence_has_two_full_dodges():
    table = braced(rook="attacks=claw,claw,claw,bite")
    result = table.when("attack Mio --all --react dodge --roll hit=20,20,20,20 --roll dodge=18,18,18,18")
    assert result.targets("dodge") == [64, 64, 32, 21]


@rule("ALLOUT-2")
def test_it_parries_undeclared_and_does_nothing_else():
    table = braced("give Mio sabre", mio="sabre=57")
    assert table.when("attack Mio --react parry --roll hit=20 --roll parry=40").targets("parry") == [57]
    assert {table.refuses(line) for line in ("attack Rook", "move H10", "crouch")} == {"ALLOUT-2"}


@rule("ALLOUT-3")
def test_strength_takes_a_little_off_each_physical_hit():
    for strength, less in [(12, 0), (13, 1), (15, 1), (16, 2)]:
        table = braced("give Rook revolver", mio=f"str={strength}")
        result = table.when("attack Mio --shots 2 --react take --roll hit=20,20 --roll damage=6,4")
        assert result.damage("Mio") == [6 - less, 4 - less]
        assert table.when("hurt Mio 5 --kind fire").damage("Mio") == [5]


@rule("ALLOUT-3")
def test_a_stray_is_as_physical_as_its_weapon():
    for kind, dealt in [("firearm", 4), ("fire", 6)]:
        table = given(
            f"weapon flare damage=1D10 range=20 skill=handgun kind={kind}",
            "add Rook dex=15 handgun=50 items=flare --side enemy --at B2",
            "add Mio str=16 hp=30 --at H3",
            "add Ren --at H2",
            "start",
            "declare Mio all-out-defence",
            "attack Ren --roll hit=80 --roll stray=1",
        )
        assert table.when("take --roll damage=6").damage("Mio") == [dealt]


@rule("ALLOUT-3", cited=False)
@pytest.mark.parametrize(("power", "counts_as"), [(12, 12), (13, 14), (15, 16), (16, 18)])
def test_power_counts_for_more_in_a_contest(power, counts_as):
    table = braced("spell Dread resist=pow harm=1", mio=f"pow={power}", rook="pow=15")
    assert table.when("cast Dread Mio --roll contest=50").targets("contest") == [50 + 5 * (15 - counts_as)]


@rule("ALLOUT-4")
def test_an_all_out_move_is_twice_as_far_and_nothing_else():
    table = mio_first(mio="move=4").given("declare Mio all-out-move")
    assert table.refuses("attack Rook") == table.refuses("crouch") == "ALLOUT-4"
    assert table.refuses("move A10") == "MOVE-2"
    assert table.given("move B10")["Mio"].at == "B10"


@rule("ALLOUT-4", cited=False)
def test_it_may_still_flee():
    assert "fled" in mio_first().given("declare Mio all-out-move", "flee")["Mio"].conditions
