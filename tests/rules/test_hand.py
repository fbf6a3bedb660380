import pytest

from tests.rules.duels import mio_first, rook_first

rule = pytest.mark.rule

ARTS = "martial-arts=70 budo-striking=70 budo-grappling=70 iai=70"


@rule("HAND-1")
@pytest.mark.parametrize(
    "weapon", ["large-club", "spear", "katana", "sabre", "wooden-sword", "bolt-rifle", "shotgun", "bow", "crossbow"]
)
def test_large_weapons_take_both_hands(weapon):
    assert mio_first(f"give Mio {weapon}").refuses("give Mio knife --in off-hand") == "HAND-1"


@rule("HAND-1")
@pytest.mark.parametrize("keys", ["damage=1D8", "damage=2D6 skill=knife", "damage=2D6 range=20"])
def test_so_does_a_melee_weapon_that_can_exceed_8_unless_it_is_a_knife(keys):
    table = mio_first("weapon maul damage=1D8+1", f"weapon tool {keys}", "give Rook maul", "give Mio tool")
    assert table.refuses("give Rook knife --in off-hand") == "HAND-1"
    assert table.given("give Mio knife --in off-hand").hands("Mio") == ["tool", "knife"]


@rule("HAND-2")
@pytest.mark.parametrize(
    ("flags", "may_hold"),
    [("kick --art martial-arts", 1), ("grapple --art martial-arts", 0), ("kick --art budo", 0)],
)
def test_an_art_needs_free_hands_and_gear_leaves_them_free(flags, may_hold):
    def holding(count):
        return mio_first("give Mio knuckles", "give Mio katana --in waist", *["give Mio rock"] * count, mio=ARTS)

    assert holding(may_hold + 1).refuses(f"attack Rook --with {flags}") == "HAND-2"
    assert holding(may_hold).when(f"attack Rook --with {flags} --roll hit=90").targets("art") == [65]


def struck(*items, handgun=20, attack="punch"):
    table = rook_first(*(f"give Mio {item}" for item in items), mio=f"{ARTS} handgun={handgun}")
    return table.given(f"attack Mio --with {attack} --roll hit=20")


@rule("HAND-3", cited=False)
@pytest.mark.parametrize(
    ("items", "means", "attack", "kept", "fallen"),
    [
        (["knife"], "martial-arts", "punch", ["knife"], []),
        (["knife"], "martial-arts", "grapple", [], ["knife"]),
        (["knife", "rock"], "martial-arts", "punch", ["knife"], ["rock"]),
        (["knife", "revolver"], "martial-arts", "punch", ["revolver"], ["knife"]),
        (["knife", "rock"], "budo", "punch", [], ["knife", "rock"]),
        (["shotgun"], "martial-arts", "punch", [], ["shotgun"]),
        (["shotgun", "katana --in waist"], "iai", "punch", [], ["shotgun"]),
    ],
)
def test_what_is_in_the_way_of_a_parry_falls(items, means, attack, kept, fallen):
    table = struck(*items, attack=attack).given(f"parry --with {means} --roll parry=40")
    assert (table.hands("Mio"), [dropped.item.name for dropped in table.state.floor]) == (kept, fallen)


@rule("HAND-3", cited=False)
def test_or_returns_to_its_sling():
    table = struck("shotgun", "sling").given("parry --with budo --roll parry=40")
    assert (table["Mio"].items[0].place, table.state.floor) == ("back", ())


@rule("HAND-3")
def test_a_handgun_is_holstered_with_a_skill_of_80():
    assert struck("automatic", handgun=79).refuses("parry --with budo") == "HAND-3"
    assert struck("automatic", handgun=80).given("parry --with budo --roll parry=40")["Mio"].items[0].place == "waist"
