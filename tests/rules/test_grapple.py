import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule

GRAB = "attack Rook --with grapple --react take --roll hit=20"


def holding(*lines, mio="", rook=""):
    return mio_first(*lines, mio=f"grapple=74 martial-arts=52 {mio}", rook=rook).given(GRAB, "next")


@rule("GRAPPLE-1")
@pytest.mark.parametrize("build", ["str=9 siz=16", "str=16 siz=9"])
def test_a_hit_takes_hold_of_anyone_under_ten_above_the_lower_of_str_and_siz(build):
    assert mio_first(mio=build, rook="siz=19").refuses(GRAB) == "GRAPPLE-1"
    table = mio_first(mio=build, rook="siz=18").given(GRAB)
    assert (table["Rook"].hp, table["Rook"].conditions) == (80, ("held",))


@rule("GRAPPLE-1")
@pytest.mark.parametrize(
    ("flags", "damage"), [("--roll hit=74", [6]), ("--roll hit=75", []), ("--art martial-arts --roll hit=52", [11])]
)
def test_hurting_takes_a_second_roll_that_is_not_answered(flags, damage):
    table = holding(mio="str=15")
    assert table.when(f"hold hurt {flags} --roll damage=4,5 --roll db=2").damage("Rook") == damage
    assert table.state.pending is None


@rule("GRAPPLE-1", "ART-4")
def test_a_slam_has_the_limit_of_a_salto():
    table = holding(rook="siz=19")
    assert table.refuses("hold hurt --art martial-arts") == "ART-4"
    assert table.when("hold hurt --roll hit=40 --roll damage=2").damage("Rook") == [2]


@rule("GRAPPLE-1")
def test_one_holds_one_at_a_time_and_only_then_has_a_hold_to_use():
    assert mio_first().refuses("hold hurt") == "GRAPPLE-1"
    table = holding("add Vole dex=2 --side enemy --at J9").given(GRAB.replace("Rook", "Vole"))
    assert (table["Rook"].conditions, table["Vole"].conditions) == ((), ("held",))


@rule("GRAPPLE-2", cited=False)
@pytest.mark.parametrize(
    ("rook", "roll", "contest", "square"),
    [
        ("siz=12", 90, [], "J9"),
        ("siz=13", 50, [50], "J9"),
        ("siz=15", 41, [40], "K10"),
        ("siz=15 side=party", 90, [], "J9"),
    ],
)
def test_the_held_one_is_moved_freely_if_small_or_willing(rook, roll, contest, square):
    table = holding(mio="str=13", rook=rook)
    assert table.when(f"hold shift J9 --roll contest={roll}").targets("contest") == contest
    assert table["Rook"].at == square


@rule("GRAPPLE-2", "MOVE-2")
def test_only_to_a_free_square_beside_the_grappler():
    table = holding("terrain pillar J9")
    assert (table.refuses("hold shift K9"), table.refuses("hold shift J9")) == ("GRAPPLE-2", "MOVE-2")
    assert table.refusal("hold shift").reason == "hold.only_shift_takes_a_square"


@rule("GRAPPLE-3")
def test_a_pin_is_a_contest_of_str_to_which_helpers_add():
    table = holding("add Ren dex=2 str=7 --at K11", "add Yui dex=2 --at A1", rook="str=16")
    assert table.refuses("hold pin --helper Yui") == "GRAPPLE-3"
    assert table.when("hold pin --helper Ren --roll contest=55").targets("contest") == [55]
    assert table.refuses("attack Mio") == "GRAPPLE-3"
    assert table.given("pass", "attack Rook --roll hit=20").refuses("dodge") == "GRAPPLE-3"


@rule("GRAPPLE-3")
@pytest.mark.parametrize(("roll", "conditions"), [(35, ()), (36, ("held",))])
def test_so_is_breaking_free(roll, conditions):
    table = holding(mio="str=14", rook="str=11").given("pass")
    assert table.refuses("move M10") == "GRAPPLE-3"
    assert table.when(f"escape --roll contest={roll}").targets("contest") == [35]
    assert table["Rook"].conditions == conditions


@rule("GRAPPLE-3")
def test_only_the_held_escape():
    assert mio_first().refuses("escape") == "GRAPPLE-3"


@rule("GRAPPLE-3")
@pytest.mark.parametrize(
    ("line", "conditions"), [("hold down", ("held", "prone")), ("hold release", ()), ("move G10", ())]
)
def test_the_grappler_may_knock_down_or_let_go(line, conditions):
    assert holding().given(line)["Rook"].conditions == conditions


@rule("GRAPPLE-3")
@pytest.mark.parametrize(("roll", "hands"), [(74, []), (75, ["knife"])])
def test_or_disarm(roll, hands):
    assert holding().refuses("hold disarm") == "GRAPPLE-3"
    assert holding("give Rook knife").given(f"hold disarm --roll hit={roll}").hands("Rook") == hands


@rule("HURT-9")
def test_or_knock_out():
    table = holding(rook="hp=9")
    result = table.when("hold knock-out --roll hit=40 --roll damage=6 --roll contest=35")
    assert (result.damage("Rook"), "unconscious" in table["Rook"].conditions) == ([2], True)


@rule("GRAPPLE-3")
def test_or_strangle_harder_each_round_until_the_grip_changes():
    table = holding(rook="con=8")
    strangle = "hold strangle --roll breath=75 --roll damage=4"
    assert table.when(strangle).damage("Rook") == []
    result = table.given("next").when(strangle)
    assert (result.targets("breath"), result.damage("Rook")) == ([72], [4])
    assert table.given("next", "hold down", "next").when(strangle).targets("breath") == [80]
