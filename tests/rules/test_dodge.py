import pytest

from keeperlog.domain import events as e
from tests.rules.duels import mio_first, rook_first

rule = pytest.mark.rule


@rule("DODGE-1", cited=False)
@pytest.mark.parametrize(
    ("answer", "damage"), [("dodge --roll dodge=64", []), ("dodge --roll dodge=65", [3]), ("take", [3])]
)
def test_a_hit_is_dodged_or_taken(answer, damage):
    table = rook_first().given("attack Mio --roll hit=30")
    assert table.when(f"{answer} --roll damage=3").damage("Mio") == damage
    assert table.state.pending is None


@rule("DODGE-1")
@pytest.mark.parametrize("line", ["attack Rook --by Mio", "pass --by Mio", "next", "dodge --by Rook", "damage 3"])
def test_nothing_else_is_played_while_a_hit_waits(line):
    assert rook_first().given("attack Mio --roll hit=30").refuses(line) == "DODGE-1"


@rule("DODGE-1")
@pytest.mark.parametrize("answer", ["dodge", "parry --with martial-arts", "take", "see-through", "damage 2"])
def test_there_is_no_second_answer(answer):
    table = rook_first(mio="martial-arts=70").given("attack Mio --react dodge --roll hit=30 --roll dodge=80")
    assert table.refuses(f"{answer} --by Mio") == "DODGE-1"


@rule("DODGE-1")
def test_table_dice_wait_for_the_attackers_total():
    table = rook_first(rook="table-dice=yes").given("attack Mio --roll hit=30", "take")
    assert table.state.pending == "Rook"
    assert table.refuses("dodge --by Mio") == table.refuses("damage 4 --by Mio") == "DODGE-1"
    assert table.refusal("damage 4 4").reason == "answer.totals_differ"
    assert table.when("damage 4").damage("Mio") == [4]


@rule("DODGE-1", cited=False)
@pytest.mark.parametrize(
    ("sheet", "purpose"),
    [("react=dodge", "dodge"), ("react=parry:martial-arts", "parry"), ("react=parry:knife", "dodge")],
)
def test_a_standing_answer_is_given_or_falls_back(sheet, purpose):
    table = rook_first(mio=f"martial-arts=64 {sheet}")
    assert table.when(f"attack Mio --roll hit=30 --roll {purpose}=40").targets(purpose) == [64]


@rule("DODGE-1", cited=False)
@pytest.mark.parametrize("sheet", ["react=take", "react=dodge dodge=1"])
def test_the_last_standing_answer_is_to_take_it(sheet):
    assert rook_first(mio=sheet).when("attack Mio --roll hit=30 --roll damage=2").damage("Mio") == [2]


@rule("DODGE-1", cited=False)
def test_a_lines_answer_that_cannot_be_given_leaves_the_hit_waiting():
    assert rook_first().given("attack Mio --react parry --roll hit=30").state.pending == "Mio"


@rule("DODGE-1", cited=False)
def test_hits_on_the_dead_lapse():
    table = mio_first(mio="attacks=claw,bite", rook="hp=2 body=beast").given("attack Rook --all --roll hit=20,20")
    assert table.given("take --roll damage=2").state.pending is None


@rule("DODGE-2")
def test_each_dodge_divides_the_skill_until_the_next_round():
    table = rook_first(mio="dodge=77", rook="attacks=claw,claw,claw,bite")
    flurry = "attack Mio --all --react dodge --roll hit=20,20,20,20 --roll dodge=18,18,18,18"
    assert table.when(flurry).targets("dodge") == [77, 38, 25, 19]
    assert table.given("next").when(flurry).targets("dodge") == [77, 38, 25, 19]


@rule("DODGE-2")
def test_a_final_target_of_1_is_no_dodge_but_2_is():
    table = rook_first().given("attack Mio --roll hit=30")
    assert table.refuses("dodge --mod -63") == "DODGE-2"
    assert table.when("dodge --mod -62 --roll dodge=50").targets("dodge") == [2]


@rule("DODGE-3", cited=False)
@pytest.mark.parametrize(("roll", "damage"), [(56, []), (57, [7, 2])])
def test_one_dodge_meets_a_whole_volley(roll, damage):
    table = mio_first("give Mio automatic", mio="handgun=62 at=F10").given("attack Rook --shots 3 --roll hit=30,63,62")
    assert table.when(f"dodge --roll dodge={roll} --roll damage=7,2").damage("Rook") == damage
    assert (table.state.pending, table["Rook"].spent.dodges) == (None, 1)


@pytest.mark.parametrize(
    ("keys", "react", "why"), [("dodge=1", "dodge", "DODGE-2"), ("", "parry", "PARRY-2"), ("", "see-through", "ART-3")]
)
def test_an_answer_given_beforehand_that_cannot_be_played_says_why(keys, react, why):
    table = rook_first(mio=keys)
    (refused,) = table.when(f"attack Mio --react {react} --roll hit=40").of(e.AnswerRefused)
    assert (refused.answer, refused.rule, table.state.pending) == (react, why, "Mio")
