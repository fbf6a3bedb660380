import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule

BUTT = "attack Rook --with headbutt --push 1 --react take --roll hit=10"


@rule("PUSH-1", cited=False)
@pytest.mark.parametrize(
    ("line", "square"),
    [
        ("terrain wall L10", "K10"),
        ("terrain low M10", "L10"),
        ("add Ren dex=2 --at N10", "M10"),
        ("terrain pit M10", "M10"),
    ],
)
def test_knockback_stops_short_and_does_no_damage(line, square):
    table = mio_first(line, mio="headbutt=70 budo-grappling=70")
    result = table.when("attack Rook --technique tackle --push 3 --react take --roll hit=40 --roll damage=1")
    assert (result.damage("Rook"), table["Rook"].at) == ([1], square)


@rule("PUSH-1")
@pytest.mark.parametrize("build", ["str=11 siz=17", "str=17 siz=11"])
def test_it_fails_from_ten_above_the_lower_of_str_and_siz(build):
    assert mio_first(mio=build, rook="siz=21").refuses(BUTT) == "PUSH-1"
    assert mio_first(mio=build, rook="siz=20").given(BUTT)["Rook"].at == "L10"


@rule("PUSH-1")
def test_other_blows_drive_back_only_by_the_keepers_word():
    table, kick = mio_first(), "attack Rook --with kick --push 2 --react take --roll hit=20"
    assert table.refuses(kick) == "PUSH-1"
    assert table.given(f"{kick} --allow PUSH-1")["Rook"].at == "M10"


@rule("TURN-7")
def test_simple_combat_has_none():
    assert mio_first(options="--simple").refuses(BUTT) == "TURN-7"
