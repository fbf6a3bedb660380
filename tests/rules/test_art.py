import pytest

from tests.rules.duels import mio_first

rule = pytest.mark.rule

BUDO = "punch=84 kick=84 headbutt=84 grapple=84 budo-striking=64 budo-grappling=64 martial-arts=64"


def adept(*lines, mio="", rook="", options=""):
    return mio_first(*lines, mio=f"{BUDO} {mio}", rook=rook, options=options)


@rule("ART-1")
@pytest.mark.parametrize("art", ["martial-arts", "budo"])
def test_an_art_rolls_the_dice_twice_and_nothing_else(art):
    table = adept("effect Mio Omen damage=1", mio="str=16")
    kick = f"attack Rook --with kick --art {art} --react take --roll damage=2,5 --roll db=3,4"
    assert table.when(f"{kick} --roll hit=64").damage("Rook") == [2 + 5 + 3 + 1]
    assert table.given("next").when(f"{kick} --roll hit=65").damage("Rook") == [2 + 3 + 1]


@rule("ART-1", cited=False)
@pytest.mark.parametrize(
    ("flags", "target"),
    [
        ("--art budo", 61),
        ("--with headbutt --art budo", 61),
        ("--with grapple --art budo", 77),
        ("--technique tackle", 77),
    ],
)
def test_budo_is_striking_or_grappling(flags, target):
    table = adept(mio="budo-striking=61 budo-grappling=77")
    assert table.when(f"attack Rook {flags} --roll hit=90").targets("art") == [target]


@rule("ART-1")
@pytest.mark.parametrize("technique", ["rush", "feint", "salto", "tackle"])
def test_techniques_take_budo_of_60(technique):
    line = f"attack Rook --technique {technique} --roll hit=90"
    assert adept(mio="budo-striking=59 budo-grappling=59").refuses(line) == "ART-1"
    assert adept().refuses(f"{line} --art martial-arts") == "ART-1"
    assert adept(mio="budo-striking=60 budo-grappling=60").when(line).targets("art") == [60]


@rule("ART-1")
@pytest.mark.parametrize("flags", ["--with knife --art martial-arts", "--with kick --technique salto"])
def test_an_art_is_unarmed_and_a_technique_has_its_own_attack(flags):
    assert adept("give Mio knife").refuses(f"attack Rook {flags}") == "ART-1"


@rule("ART-2")
@pytest.mark.parametrize(("skill", "times"), [(60, 3), (70, 3), (71, 4), (80, 4), (81, 5), (90, 5), (91, 6)])
def test_a_rush_rolls_a_multiple_of_dex(skill, times):
    table = adept(mio=f"dex=15 budo-striking={skill}").given("attack Rook --technique rush --roll hit=40")
    result = table.when(f"take --roll rush={15 * times + 1}")
    assert (result.targets("rush"), result.checks("hit")) == ([15 * times], [])


@rule("ART-2", "STATE-5")
def test_its_second_blow_is_at_10_less_with_plain_damage():
    table = adept().given("attack Rook --technique rush --roll hit=40")
    result = table.when("take --roll damage=3,3 --roll rush=51 --roll hit=30")
    assert (result.damage("Rook"), result.targets("hit"), result.checks("art")) == ([6], [74], [])
    result = table.when("take --roll damage=2,2")
    assert (result.damage("Rook"), result.checks("rush"), table["Rook"].conditions) == ([2], [], ("stunned",))


@rule("ART-2", cited=False)
@pytest.mark.parametrize(("rook", "answer"), [("", "dodge --roll dodge=30"), ("hp=2 body=humanoid", "take")])
def test_there_is_none_after_a_dodge_or_a_kill(rook, answer):
    assert adept(rook=rook).given("attack Rook --technique rush --roll hit=40").when(answer).checks("rush") == []


@rule("ART-2")
@pytest.mark.parametrize("answer", ["dodge", "parry"])
def test_hit_or_miss_the_rusher_defends_at_10_less(answer):
    table = adept().given("attack Rook --technique rush --roll hit=90", "attack Mio --roll hit=20")
    assert table.when(f"{answer} --roll 30").targets(answer) == [54]


@rule("ART-2", "ART-3")
@pytest.mark.parametrize("body", ["beast", "formless"])
def test_rush_and_feint_need_a_human_shape(body):
    table = adept(rook=f"body={body}")
    assert table.refuses("attack Rook --technique rush") == "ART-2"
    assert table.refuses("attack Rook --technique feint") == "ART-3"


def feinted(rook="", flags=""):
    return adept(rook=f"int=13 spot-hidden=71 {rook}").given(f"attack Rook --technique feint {flags} --roll hit=40")


def dodge_of_mio(table):
    return table.when("attack Mio --react dodge --roll hit=20 --roll dodge=30").targets("dodge")


@rule("ART-3")
def test_a_feint_is_dodged_only_once_seen_through_and_then_exposes_the_feinter():
    table = feinted()
    assert table.refuses("dodge") == "ART-3"
    assert table.when("see-through --roll see-through=32").targets("see-through") == [32, 35]
    assert table.refuses("see-through") == "ART-3"
    assert table.when("dodge --roll dodge=30").targets("dodge") == [56]
    assert dodge_of_mio(table) == [44]


@rule("ART-3")
@pytest.mark.parametrize(("rook", "roll"), [("", 33), ("spot-hidden=41", 21)])
def test_failing_either_part_it_lands_at_once_at_no_cost(rook, roll):
    table = feinted(rook)
    assert table.when(f"see-through --roll see-through={roll} --roll damage=1,3").damage("Rook") == [4]
    assert dodge_of_mio(table) == [64]


@rule("ART-3")
def test_an_arts_parry_sees_through_it_and_stops_it():
    table = feinted("budo-striking=50").given("parry --with budo --roll parry=50")
    assert (table["Rook"].hp, dodge_of_mio(table)) == (80, [44])


@rule("ART-3")
def test_a_standing_dodge_tries_to_see_through_first():
    table = adept(rook="react=dodge")
    result = table.when("attack Rook --technique feint --roll hit=40 --roll see-through=12 --roll dodge=30")
    assert (result.targets("see-through"), result.targets("dodge")) == ([25, 12], [56])


@rule("TURN-9")
def test_nobody_reads_a_feint_made_by_surprise():
    assert feinted(flags="--surprise").refuses("see-through") == "TURN-9"


SALTO = "attack Rook --technique salto --react take --roll hit=40 --roll damage=3,3 --roll db=1"


@rule("ART-4")
@pytest.mark.parametrize(("shock", "conditions"), [(50, ("prone",)), (51, ("prone", "unconscious"))])
def test_a_salto_throws_the_target_where_it_stood(shock, conditions):
    table = adept(mio="str=15")
    assert table.when(f"{SALTO} --roll shock={shock}").damage("Rook") == [4]
    assert (table["Rook"].at, table["Rook"].conditions) == ("K10", conditions)


@rule("ART-4", "ART-5", cited=False)
@pytest.mark.parametrize("technique", ["salto", "tackle"])
def test_a_throw_misses_unless_both_parts_pass(technique):
    assert adept().given(f"attack Rook --technique {technique} --roll hit=65").state.pending is None


@rule("ART-4")
@pytest.mark.parametrize(("build", "most"), [("str=6 siz=8", 18), ("str=17 siz=8", 22), ("str=6 siz=16", 21)])
def test_its_limit_is_18_or_five_above_the_better_of_str_and_siz(build, most):
    assert adept(mio=build, rook=f"siz={most + 1}").refuses(SALTO) == "ART-4"
    assert "prone" in adept(mio=build, rook=f"siz={most}").given(SALTO)["Rook"].conditions


@rule("ART-4")
@pytest.mark.parametrize("keys", ["grapple=69 budo-grappling=70", "grapple=70 budo-grappling=69"])
def test_placing_the_target_takes_70_in_both(keys):
    assert adept(mio=keys).refuses(f"{SALTO} --to I10") == "ART-4"
    assert adept(mio=keys).given(f"{SALTO} --to K10")["Rook"].at == "K10"
    assert adept(mio="grapple=70 budo-grappling=70").given(f"{SALTO} --to I10")["Rook"].at == "I10"


@rule("ART-4", "MOVE-6")
def test_it_lands_on_a_free_square_beside_the_thrower_or_in_a_pit():
    table = adept("add Ren dex=2 --at J9", "terrain low J11", "terrain pit I10", mio="budo-grappling=75")
    assert {table.refuses(f"{SALTO} --to {square}") for square in ("J9", "J11", "I9")} == {"ART-4"}
    assert table.refuses("attack Rook --to I10") == "ART-4"
    assert table.when(f"{SALTO} --to I10").invited == ["MOVE-6"]


@rule("ART-4")
def test_an_odd_shape_is_the_keepers_and_what_burns_is_not_thrown():
    result = adept(rook="body=beast").when(SALTO)
    assert (result.invited, result.checks("shock")) == (["ART-4"], [])
    assert adept(rook="untouchable=yes").refuses(SALTO) == "ART-4"


TACKLE = "attack Rook --technique tackle --react take --roll hit=40 --roll damage=2,2"


@rule("ART-5")
@pytest.mark.parametrize(
    ("flags", "square", "conditions"),
    [
        ("--roll shock=50 --roll balance=65", "L10", ()),
        ("--push 2 --roll shock=50 --roll balance=66", "M10", ("prone",)),
        ("--push 3 --roll shock=51", "N10", ("prone", "unconscious")),
    ],
)
def test_a_tackle_drives_and_may_fell_or_knock_out(flags, square, conditions):
    table = adept()
    assert table.when(f"{TACKLE} {flags}").damage("Rook") == [2]
    assert (table["Rook"].at, table["Rook"].conditions) == (square, conditions)


@rule("ART-5")
def test_it_drives_whatever_the_damage_up_to_str_plus_siz():
    assert adept(mio="str=8 siz=12", rook="siz=21").refuses(TACKLE) == "ART-5"
    table = adept(mio="str=8 siz=12", rook="siz=20 armor=9 body=beast")
    assert table.when(TACKLE).invited == ["ART-5"]
    assert (table["Rook"].hp, table["Rook"].at) == (80, "L10")


@rule("ART-5")
@pytest.mark.parametrize("flags", ["--push 0", "--push 4", "--part leg"])
def test_it_goes_one_to_three_squares_and_calls_no_shot(flags):
    assert adept().refuses(f"{TACKLE} {flags}") == "ART-5"


@rule("ART-6")
def test_a_headbutt_gains_by_size():
    for size, target, extra in [(12, 84, 0), (13, 84, 1), (14, 84, 1), (15, 89, 2), (16, 89, 2), (17, 89, 3)]:
        table = adept(mio=f"str=7 siz={size}")
        result = table.when("attack Rook --with headbutt --art budo --react take --roll hit=40 --roll damage=1,2")
        assert (result.targets("hit"), result.damage("Rook")) == ([target], [3 + extra])


@rule("ART-6")
def test_it_drives_one_square_up_to_str_plus_siz():
    butt = "attack Rook --with headbutt --react take --roll hit=40 --push"
    assert adept(mio="str=8 siz=8", rook="siz=17").refuses(f"{butt} 1") == "ART-6"
    table = adept(mio="str=8 siz=8", rook="siz=16")
    assert table.refuses(f"{butt} 2") == "ART-6"
    assert table.given(f"{butt} 1")["Rook"].at == "L10"
