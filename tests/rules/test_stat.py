"""STAT: what a combatant's numbers give."""

import pytest

from tests.rules.table import given

FOE = "add Wight dex=4 hp=60 body=humanoid --side enemy --at G7"


@pytest.mark.rule("STAT-1", cited=False)
@pytest.mark.parametrize(("con", "siz", "hp"), [(9, 13, 11), (9, 14, 12), (10, 14, 12)])
def test_hp_is_half_of_con_and_siz_rounded_up(con, siz, hp):
    assert given(f"add Mio con={con} siz={siz}")["Mio"].hp == hp


@pytest.mark.rule("STAT-1", cited=False)
@pytest.mark.parametrize(
    ("stated", "pools", "targets"),
    [
        ("", (10, 14, 70), [70, 80, 22, 30]),
        ("hp=7 mp=3 san=41 luck=33 idea=44 dodge=55 first-aid=66", (7, 3, 41), [33, 44, 55, 66]),
    ],
)
def test_a_stated_value_wins_over_a_derived_one(stated, pools, targets):
    table = given(f"add Mio pow=14 int=16 dex=11 {stated}")
    assert (table["Mio"].hp, table["Mio"].mp, table["Mio"].san) == pools
    skills = ("luck", "idea", "dodge", "first-aid")
    assert [table.when(f"check Mio {skill}").targets("check")[0] for skill in skills] == targets


@pytest.mark.rule("STAT-2", cited=False)
@pytest.mark.parametrize(
    ("least", "most", "bonus"),
    [
        (2, 12, "-1D6"), (13, 16, "-1D4"), (17, 24, "0"), (25, 32, "1D4"),
        (33, 40, "1D6"), (41, 56, "2D6"), (57, 72, "3D6"), (73, 88, "4D6"),
    ],
)  # fmt: skip
def test_the_damage_bonus_at_both_ends_of_each_band(least, most, bonus):
    table = given(f"add Low str=1 siz={least - 1}", f"add High str={most - 1} siz=1")
    assert table["Low"].sheet.damage_bonus == table["High"].sheet.damage_bonus == bonus


@pytest.mark.rule("STAT-2")
@pytest.mark.parametrize(("build", "lost"), [("str=18 siz=17", 8), ("str=7 siz=7", 2), ("db=2D4", 9)])
def test_the_damage_bonus_is_rolled_in_melee(build, lost):
    table = given(FOE, f"add Mio {build} --at F7", "start", "attack Wight --with kick --roll hit=20")
    assert table.when("take --roll damage=5 --roll db=3,1").damage("Wight") == [lost]


@pytest.mark.rule("STAT-3", cited=False)
def test_initiative_and_move_follow_dex_until_one_is_changed():
    table = given(FOE, "add Mio dex=6 --at A1", "effect Wight haste initiative=3", "effect Mio boots move=2", "start")
    assert table.state.order == ("Wight", "Mio")
    assert table.refuses("move L7") == "MOVE-2"
    table.given("move K7")
    assert table.refuses("move J1") == "MOVE-2"
    assert table.given("move I1")["Mio"].at == "I1"


@pytest.mark.rule("STAT-4", cited=False)
@pytest.mark.parametrize(
    ("body", "has_parts", "dodge"),
    [("human", True, 40), ("humanoid", True, 40), ("beast", False, 40), ("formless", False, 70)],
)
def test_a_body_decides_whether_there_are_limbs_and_a_back(body, has_parts, dodge):
    table = given(FOE, f"rule Wight body={body} dodge=70", "add Mio --at H7", "start")
    if not has_parts:
        assert table.refuses("attack Wight --part arm") == "HURT-6"
    table.given(f"attack Wight --roll hit=30 {'--part arm' * has_parts}")
    assert table.when("dodge").targets("dodge") == [dodge]


@pytest.mark.rule("STAT-5", cited=False)
@pytest.mark.parametrize(("roll", "revealed"), [(23, True), (24, False)])
def test_a_mythos_roll_reveals_an_enemy_as_a_light_action(roll, revealed):
    table = given(FOE, "add Mio cthulhu-mythos=23", "start", f"study Wight --roll {roll}")
    assert (table["Wight"].revealed, table["Mio"].spent.lights, table.state.turn) == (revealed, 1, "Mio")


@pytest.mark.rule("STAT-5")
def test_madness_invites_an_insight_until_the_keeper_reveals():
    table, shaken = given(FOE, "add Mio"), "sanity Mio 6/6 --roll sanity=50 --roll idea=30"
    assert table.when(shaken).invited == ["STAT-5"]
    assert table.given("reveal Wight").when(shaken).invited == ["SAN-2"]  # by now a fifth is lost


@pytest.mark.rule("STAT-6")
@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ("resist=fire", 5), ("resist=fire armor=2", 3), ("resist=fire:4", 7), ("resist=fire:20", 0),
        ("immune=fire", 0), ("weak=fire:3", 14), ("weak=fire:3 armor=2", 12),
    ],
)  # fmt: skip
def test_a_kind_of_damage_is_changed_before_armour(keys, lost):
    table = given(FOE, f"rule Wight {keys}")
    assert table.when("hurt Wight 11 --kind fire").damage("Wight") == [lost]
    assert table.when("hurt Wight 11 --kind cold --no-armor").damage("Wight") == [11]


@pytest.mark.rule("STAT-6")
def test_a_weakness_with_no_amount_is_left_to_the_keeper():
    result = given(FOE, "rule Wight weak=fire").when("hurt Wight 7 --kind fire")
    assert (result.damage("Wight"), result.invited) == ([7], ["STAT-6"])


@pytest.mark.rule("STAT-6", cited=False)
@pytest.mark.parametrize(
    ("kind", "weapons"),
    [
        ("blunt", "punch kick headbutt grapple small-club large-club blackjack wooden-sword rock"),
        ("blade", "knife fighting-knife butcher-knife axe spear sabre katana tachi bow crossbow throwing-knife"),
        ("firearm", "automatic revolver bolt-rifle assault-rifle submachine-gun shotgun pump-shotgun"),
    ],
)
def test_each_weapon_has_its_kind(kind, weapons):
    assert {given().state.book.weapons[name].kind for name in weapons.split()} == {kind}
