"""A keeper who leaves the IME on."""

import re
from pathlib import Path

import pytest

from keeperlog.notation.grammar import STATEMENTS
from keeperlog.notation.rule_files import read_rules, starting_book
from tests.projections.wording_scan import CATALOGUE

FIGHT = """\
新規　地下室　ーーマップ　８ｘ６
追加　アキ　敏捷＝１８　拳銃＝７０　持ち物＝オートマチック　ーー位置　ｂ２
追加　ショウ　ーー位置　ｂ３
追加　ーー原型　狂信者　ーー人数　３　ーー陣営　敵　ーー位置　ｅ２、ｅ３、ｅ４
追加　狂信者の長　ーー陣営　敵　ーー位置　ｈ６
開始
"""
RULES = """\
［オプション］　＃　卓の選択ルール
回避回数＝マイナス１０
不使用＝［側面、背後１］
命中・狙う＝２０
［武器．バール］
原型＝警棒
ダメージ　＝　「１Ｄ８＋１」
貫通＝いいえ
［クリーチャー．「沼の　蜂」］
敏捷＝17
装備＝［バール］
［表．ファンブル］
ダイス＝”1D2”
１＝「「しまった」と叫ぶ。＃１」
２＝｛内容＝転ぶ、転倒＝はい｝
"""
PLAIN_RULES = """\
options = { dodges = "minus-10", off = ["SIDE", "BACK-1"], to_hit.aimed = 20 }
weapons."バール" = { like = "small-club", damage = "1D8+1", impales = false }
creatures."沼の　蜂" = { dex = 17, items = "バール" }
tables."ファンブル" = { dice = "1D2", 1 = "「しまった」と叫ぶ。＃１", 2 = { text = "転ぶ", prone = true } }
"""
# Names of programs, formats, keys, variables and files, and the one example of SQL.
NOT_JAPANESE = re.compile(r'(?i)keeperlog|BCDice|SQLite|postgresql|Ctrl|bash|zsh|fish|\.[a-z]+|"select.*"')


@pytest.fixture
def cellar(cli):
    for line in FIGHT.splitlines():
        assert cli(line).status == 0, line
    return lambda line: cli(f"ーー言語　日本語 {line}")


def test_an_attack_needs_no_options_however_the_shell_parts_it(cellar):
    for typed in ("攻撃　狂信者１　３発　頭", "攻撃 狂信者１　３発 頭"):
        reply = cellar(f"{typed} ーー試算 ーージェイソン").json
        assert reply["command"] == "attack 狂信者1 --with automatic --part head --shots 3 --by アキ"


def test_a_global_option_may_follow_the_command(cellar):
    assert (
        cellar("表示 ーー視点　プレイヤー ーー戦闘＝地下室").out
        == cellar("show --as players").out
        != cellar("show").out
    )


def test_a_group_goes_by_its_common_name_without_those_who_are_gone(cellar):
    cellar("除外　狂信者３")
    command = cellar("効果　味方、狂信者　濃霧　技能＝ー１０ --json").json["command"]
    assert command == "effect アキ,ショウ,狂信者1,狂信者2 濃霧 skill=-10"
    assert cellar("攻撃 狂信者 --json").json["reason"] == "name.ambiguous"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("攻撃 狂信者1 おーとまちく", "もしかして：オートマチック。"),
        ("攻撃 狂信者1 不意打", "もしかして：不意打ち。"),
        ("攻撃 ーー武気 キック 狂信者1", "もしかして：--武"),
        ("攻撃 狂信者1 kik", "もしかして：キック。"),
        ("判定 アキ 応急手宛", "もしかして：応急手当。"),
        ("追加 ーー原型 ビヤーキ", "もしかして：ビヤーキー。"),
        ("裁定 アキ イニシアチヴ=3", "もしかして：イニシアチブ"),
        ("見送り ーー種類 ファンプル", "もしかして：ファンブル。"),
        ("パス ーー出目 ダメジ=3", "もしかして：ダメージ"),
        ("回復 アキ --武器", "`回復` に --武器 というオプションはありません"),
        ("抜く リボルバー", "「リボルバー」"),
        ("地形 沼 C1", "壁、柱、低い障害物、水、穴、撤去"),
        ("オプション 回避回数=二回", "回数で割る、半分ずつ、1回、無制限、マイナス数"),
        ("裁定 アキ 反応=逃げる", "回避、受け流し、受け流し:手段、受ける"),
        ("裁定 アキ 転倒=たぶん", "転倒 は「はい」か「いいえ」"),
        ("パス ーー修正 9999", "--修正 を 9999"),
    ],
)
def test_a_refusal_speaks_the_keepers_words(cellar, typed, said):
    err = cellar(typed).err
    assert said in err
    assert not re.search("[a-z]{4}", err)


@pytest.mark.parametrize(
    "typed", ["猫", "パス --猫", "表示 猫", "攻撃 狂信者1 猫", "判定 アキ 猫", "裁定 アキ 猫=1", "zzz"]
)
def test_nothing_is_offered_where_nothing_is_near(cellar, cli, typed):
    refusals = cellar(typed).err, cli(typed).err
    assert all(len(text.splitlines()) == 2 and not re.search("もしかして|Did you mean", text) for text in refusals)


def test_an_english_reader_is_offered_the_english_word(cellar, cli):
    assert "Did you mean: revolver?" in cli("give アキ リボルパー").err


def test_only_the_refusals_view_offers_what_is_near():
    """In a hint of its own, `{nearest}` lists what there is, near or not."""
    assert [key for key, (english, _) in CATALOGUE.items() if "did you mean" in english.lower()] == [
        "name.did_you_mean"
    ]


def test_a_rule_is_found_by_its_japanese_id_or_option(cli):
    assert cli("ルール 回避２").out == cli("ルール 回避回数").out == cli("rules DODGE-2").out != ""


def test_a_new_weapon_is_told_in_keys_that_can_be_typed(cellar):
    told = cellar("武器 鎌 ダメージ＝１Ｄ６ 射程＝投擲").out.splitlines()[1].partition("：")[2]
    assert cellar(f"武器 手斧 {told}").out.splitlines()[1].endswith(told)


def test_help_is_wholly_japanese(cli):
    text = "".join(cli(f"--lang ja ヘルプ {verb}").out for verb in ("", *STATEMENTS))
    assert re.findall("[a-z]{2,}", NOT_JAPANESE.sub("", text)) == []


def test_help_keeps_the_english_names_for_programs(cli):
    view = cli("--lang ja --json help give").json
    assert (view["usage"], "--custom N" in view["options"]) == ("give NAMES ITEM", True)


def test_the_japanese_demo_types_no_english():
    script = (Path(__file__).parents[2] / "cli/data/demo.ja.txt").read_text(encoding="utf-8")
    assert re.findall("[a-z]{2,}", re.sub(r"\w+\.json", "", script)) == []


def test_a_rule_file_typed_with_the_ime_on_is_the_same_as_a_plain_one():
    assert read_rules(RULES, starting_book()) == read_rules(PLAIN_RULES, starting_book()) != starting_book()


@pytest.mark.parametrize("quoted", ["「メモ 灯り」", "「メモ　灯り」"])
def test_corner_quotes_group_a_line_in_a_shell_too(cli, fight, quoted):
    assert cli(f"挿入 1 {quoted} --理由 'a b'").status == 0
    assert "#5 メモ 灯り" in cli("--lang ja ログ").out


def test_a_refusal_names_the_option_as_its_own_command_does(cli, fight):
    assert "--ラウンド数 を 201" in cli("--lang ja rehearse --rounds 201").err
