import pytest

from tests.rules.duels import mio_first

pytestmark = pytest.mark.rule("SIDE-1")


@pytest.mark.parametrize(("facing", "boost", "target"), [("north", 0, 40), ("south", 22, 54), ("north", 50, 73)])
def test_it_is_at_two_thirds_after_effects_and_nobody_turns(facing, boost, target):
    table = mio_first(f"effect Mio Omen skill={boost}", mio=f"punch=60 facing={facing}")
    result = table.when("attack Rook --sideways --react dodge --roll hit=30 --roll dodge=30")
    assert (result.targets("hit"), result.targets("dodge"), table["Mio"].facing) == ([target], [56], facing)


@pytest.mark.parametrize("keys", ["punch=59 facing=north", "punch=80 facing=east", "punch=80 facing=west"])
def test_it_takes_a_skill_of_60_and_a_target_to_one_side(keys):
    assert mio_first(mio=keys).refuses("attack Rook --sideways") == "SIDE-1"


@pytest.mark.parametrize(("weapon", "stance"), [("bow", "none"), ("crossbow", "none"), ("revolver", "aim")])
def test_not_with_a_bow_or_while_aiming(weapon, stance):
    table = mio_first(f"give Mio {weapon}", mio="bow=80 handgun=80 at=F10 facing=north").given(f"declare Mio {stance}")
    assert table.refuses("attack Rook --sideways") == "SIDE-1"


@pytest.mark.parametrize(
    ("start", "flags", "facing"),
    [
        ("at=J13 facing=south", "--from J10", "north"),
        ("at=G10 facing=south", "--from J10", "south"),
        ("at=G10", "--from J10 --facing north", "north"),
        ("at=J10", "--facing south", "south"),
    ],
)
def test_a_mover_faces_along_the_last_step_if_that_serves(start, flags, facing):
    table = mio_first(mio=f"punch=81 {start}")
    assert table.when(f"attack Rook --sideways {flags} --roll hit=90").targets("hit") == [54]
    assert table["Mio"].facing == facing
