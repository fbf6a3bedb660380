import pytest

from tests.rules.duels import rook_first

rule = pytest.mark.rule

SKILLS = "knife=68 martial-arts=72 budo-striking=66 grapple=58 iai=62"
NO_ARTS = "martial-arts=1 budo-striking=1"
FLAIL = ("weapon flail --like small-club damage=3D6", "give Rook flail")


def struck(*lines, attack="", mio="", rook=""):
    """Mio has declared a parry, and Rook has hit."""
    table = rook_first(*lines, mio=f"{SKILLS} {mio}", rook=rook)
    return table.given("declare Mio parry Rook", f"attack Mio {attack} --roll hit=20")


def target_with(table, means):
    return table.when(f"parry --with {means} --roll parry=40").targets("parry")[0]


@rule("PARRY-1", cited=False)
@pytest.mark.parametrize(("roll", "damage"), [(68, []), (69, [2])])
def test_a_successful_parry_stops_the_damage(roll, damage):
    assert (
        struck("give Mio knife").when(f"parry --with knife --roll parry={roll} --roll damage=2").damage("Mio") == damage
    )


@rule("PARRY-1")
@pytest.mark.parametrize("roll", [40, 90])
def test_there_is_one_parry_a_round(roll):
    table = struck(rook="attacks=claw,bite").given(f"parry --with budo --roll parry={roll}", "attack Mio --roll hit=20")
    assert table.refuses("parry --with budo") == "PARRY-1"
    table.given("take", "next", "attack Mio --roll hit=20")
    assert table.when("parry --with budo --roll parry=40").targets("parry") == [66]


@rule("PARRY-1")
@pytest.mark.parametrize("missile", ["revolver", "rock", "bow"])
def test_missiles_are_not_parried(missile):
    assert struck(f"give Rook {missile}").refuses("parry --with martial-arts") == "PARRY-1"


@rule("PARRY-2")
@pytest.mark.parametrize("lines", [(), ("declare Mio parry Vole",), ("declare Mio parry Rook", "declare Mio none")])
@pytest.mark.parametrize("means", ["knife", "punch"])
def test_an_untrained_parry_is_declared_against_that_attacker(lines, means):
    table = rook_first("add Vole dex=3 --side enemy --at J9", "give Mio knife").given(*lines)
    assert table.given("attack Mio --roll hit=20").refuses(f"parry --with {means}") == "PARRY-2"


@rule("PARRY-2", "PARRY-3", cited=False)
@pytest.mark.parametrize(("means", "target"), [("martial-arts", 72), ("budo", 66), ("budo-striking", 66), ("iai", 62)])
def test_an_art_needs_no_declaration_and_rolls_alone(means, target):
    table = rook_first("give Mio katana --in waist", mio=SKILLS).given("attack Mio --roll hit=20")
    assert target_with(table, means) == target


@rule("PARRY-3")
@pytest.mark.parametrize(
    ("line", "means"), [("give Mio knife --in waist", "knife"), ("", "knife"), ("give Mio revolver", "revolver")]
)
def test_the_weapon_is_a_melee_weapon_in_hand(line, means):
    assert struck(line).refuses(f"parry --with {means}") == "PARRY-3"


@rule("PARRY-3", cited=False)
@pytest.mark.parametrize(("skill", "means"), [(71, "martial-arts"), (73, "knife")])
def test_unnamed_the_means_is_the_best_allowed(skill, means):
    assert struck("give Mio knife", mio=f"knife={skill}").when("parry --roll parry=40").command.means == means


@rule("PARRY-4")
@pytest.mark.parametrize("art", ["martial-arts", "budo"])
@pytest.mark.parametrize(("means", "target"), [("martial-arts", 72), ("budo", 66), ("iai", 62)])
def test_only_an_art_parries_an_art(art, means, target):
    lines = "give Mio katana --in waist", "give Mio knife"
    table = struck(*lines, attack=f"--art {art}", rook="martial-arts=20 budo-striking=20")
    assert table.refuses("parry --with knife") == table.refuses("parry --with punch") == "PARRY-4"
    assert target_with(table, means) == target


@rule("PARRY-4", cited=False)
def test_a_blow_whose_art_failed_is_parried_like_any_other():
    table = struck("give Mio knife", attack="--art martial-arts", rook="martial-arts=19")
    assert target_with(table, "knife") == 68


@rule("PARRY-4")
def test_iai_is_parried_by_a_weapon_but_not_by_bare_hands():
    table = struck("give Rook katana --in waist", "give Mio knife", attack="--art iai", rook="iai=50 katana=50")
    assert target_with(table, "punch") == 50
    table = struck(
        "give Rook katana --in waist", "give Mio knife", attack="--art iai", rook="iai=50 katana=50", mio=NO_ARTS
    )
    assert table.refuses("parry --with punch") == "PARRY-4"
    assert target_with(table, "knife") == 68


@rule("PARRY-5")
def test_bare_hands_let_half_of_a_weapon_through_before_armour():
    table = struck("give Rook blackjack", mio=f"armor=1 {NO_ARTS}")
    assert table.when("parry --with punch --roll parry=40 --roll damage=7").damage("Mio") == [2]


@rule("PARRY-5", cited=False)
@pytest.mark.parametrize("art", ["martial-arts", "budo-striking", "budo-grappling"])
def test_a_single_point_in_an_art_stops_it_all(art):
    table = struck("give Rook blackjack", mio=f"{NO_ARTS} {art}=2")
    assert table.when("parry --with punch --roll parry=40").damage("Mio") == []


@rule("PARRY-5", cited=False)
@pytest.mark.parametrize(("weapon", "means"), [("kick", "punch"), ("blackjack", "martial-arts"), ("blackjack", "budo")])
def test_they_stop_an_unarmed_blow_and_an_art_stops_any(weapon, means):
    table = struck("give Rook blackjack", attack=f"--with {weapon}")
    assert table.when(f"parry --with {means} --roll parry=40").damage("Mio") == []


@rule("PARRY-6")
def test_the_attacker_is_no_larger_than_str_plus_siz():
    table = struck(mio="str=9 siz=13", rook="siz=23")
    assert table.refuses("parry --with budo") == "PARRY-6"
    assert target_with(table.given("rule Rook siz=22"), "budo") == 66


@rule("PARRY-6")
@pytest.mark.parametrize("line", ["rule Rook body=formless", "weapon lash --like claw complex=yes\ngive Rook lash"])
def test_nor_formless_nor_of_complex_shape_unless_the_keeper_allows(line):
    table = struck(line)
    assert table.refuses("parry --with budo") == "PARRY-6"
    assert table.when("parry --with budo --allow PARRY-6 --roll parry=40").targets("parry") == [66]


@rule("PARRY-7")
@pytest.mark.parametrize(
    ("attack", "barred", "means", "target"),
    [
        ("", ["knife", "punch"], "grapple", 58),
        ("", ["knife"], "martial-arts", 72),
        ("--art martial-arts", ["knife", "grapple"], "martial-arts", 72),
        ("--art budo", ["grapple"], "budo", 61),
        ("--technique salto", ["grapple", "martial-arts"], "budo", 61),
    ],
)
def test_grappling_is_parried_in_kind(attack, barred, means, target):
    rook = "martial-arts=60 budo-grappling=60"
    table = struck("give Mio knife", attack=f"--with grapple {attack}", mio="budo-grappling=61", rook=rook)
    assert {table.refuses(f"parry --with {other}") for other in barred} == {"PARRY-7"}
    assert target_with(table, means) == target
    assert table["Mio"].conditions == ()


@rule("PARRY-7")
def test_striking_budo_is_no_grappling_but_a_dodge_serves():
    table = struck(attack="--with grapple")
    assert table.refuses("parry --with budo") == "PARRY-7"
    assert table.given("dodge --roll dodge=40")["Mio"].conditions == ()


@rule("PARRY-8")
@pytest.mark.parametrize(("keys", "target"), [("skill=25", 68), ("knife=25", 68), ("parry=7", 75)])
def test_a_parry_uses_the_natural_skill(keys, target):
    assert target_with(struck("give Mio knife", f"effect Mio Omen {keys}"), "knife") == target


@rule("PARRY-9")
def test_a_weapon_bears_its_durability_without_wear_and_breaks_above_it():
    table = struck("give Mio butcher-knife", *FLAIL)
    assert table.when("parry --with butcher-knife --roll parry=40 --roll damage=4,4,4").damage("Mio") == []
    table.given("next", "declare Mio parry Rook", "attack Mio --roll hit=20")
    assert table.when("parry --with butcher-knife --roll parry=40 --roll damage=4,4,5").damage("Mio") == [1]
    assert table.hands("Mio") == []


@rule("PARRY-9", cited=False)
def test_an_effect_can_protect_it():
    table = struck("give Mio knife", "effect Mio Ward unbreakable=yes", *FLAIL)
    assert table.when("parry --with knife --roll parry=40 --roll damage=6,6,6").damage("Mio") == []
    assert table.hands("Mio") == ["knife"]


@rule("PARRY-9")
@pytest.mark.parametrize("answer", ["dodge", "parry --with budo"])
@pytest.mark.parametrize("line", ["give Mio helmet\ngive Mio sling", "rule Mio armor=2"])
def test_after_a_fumbled_defence_armour_may_break(answer, line):
    assert "PARRY-9" not in struck(line).when(f"{answer} --roll 95").invited
    assert "PARRY-9" in struck(line).when(f"{answer} --roll 96").invited
