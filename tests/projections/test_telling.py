"""A fight reads as a keeper would tell it, in the table's own words."""

import pytest

from tests.projections.reading import play

FIGHT = """
new 境内 --map 10x6 --seed torii
spell ウケ mp=2 heal=1D6
add 剣崎 dex=16 handgun=50 throw=60 attacks=punch,kick --at B3
add 巫女 dex=14 --at D3
add 鬼 dex=8 hp=30 --side enemy --at J3
give 剣崎 revolver
start
"""


@pytest.fixture
def told(log):
    play(log, FIGHT)
    japanese = log.seen_by("keeper", "ja")
    return lambda script: [each.strip() for each in play(japanese, script).text.splitlines()[1:]]


def test_shooting_a_friend_is_no_success_and_can_be_looked_up(told):
    lines = told("attack 鬼 --with revolver --roll hit=90 --roll stray=5")
    assert "剣崎の誤射判定：20（誤射率）、出目 5、誤射" in lines
    assert not any("成功" in each for each in (*lines, *told("why last")))
    assert any(each.startswith("#8 ") for each in told("検索 誤射"))


@pytest.mark.parametrize(("word", "rule"), [("誤射", "SHOOT-6"), ("ファンブル", "CHECK-5"), ("ショック", "HURT-2")])
def test_a_rule_is_found_by_its_title_or_a_word_of_it(log, word, rule):
    assert log.play(f"ルール {word}").data["asked"] == rule


def test_a_word_of_several_titles_offers_their_rules(log):
    assert "DUAL-1, DUAL-2" in log.play("ルール 二刀流の").data["hint"]


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        ("rule 剣崎 prone=yes\nstand", "剣崎が起き上がる"),
        ("pass\ncast ウケ 巫女,剣崎", "巫女が自分、剣崎に「ウケ」を唱える"),
        ("pass", "剣崎は手番を終える"),
        ("hurt 巫女 9 --roll shock=90", "巫女は気絶、転倒"),
        ("rule 巫女 unconscious=yes\nrule 巫女 unconscious=no", "巫女が意識を取り戻す"),
        ("rule 巫女 pow=7", "巫女のPOWが7になる"),
        ("hurt 巫女 1D6 --dodge negates", "巫女はダメージを避けられるかもしれません：回避 / 受ける"),
        (
            "rule 鬼 unconscious=yes at=B5\nattack 鬼 --with revolver --roll hit=20",
            "鬼は剣崎のリボルバーを防げません：受ける",
        ),
    ],
)
def test_a_sentence(told, script, sentence):
    assert sentence in told(script)


def test_harm_that_is_taken_is_no_attack(told):
    assert told("hurt 巫女 2 --kind fire --dodge negates\ntake")[0] == "巫女へのダメージ：2、HP 10→8"


def test_a_thing_is_thrown_before_its_roll_and_lands_after_it(told):
    lines = told("give 剣崎 rock --in off-hand\ntoss rock 巫女 --roll 90")
    assert lines[:2] == ["剣崎が投げ渡す：60、出目 90、失敗", "剣崎の投げた石が地面に落ちる（D3）"]


def test_whoever_is_felled_neither_rises_from_a_crouch_nor_wakes(told):
    lines = told("rule 巫女 crouching=yes asleep=yes\nhurt 巫女 20")
    assert "巫女は瀕死（R2まで）、転倒" in lines
    assert not any(word in each for each in lines for word in ("起こす", "覚ます"))


def test_a_turn_at_the_end_of_a_walk_is_part_of_it(told):
    lines = told("rule 鬼 at=E2\nattack 鬼 --with punch --from E1 --roll 90")
    assert lines[0].endswith("南向き）")
    assert "攻撃" in lines[1]
