import json
from copy import deepcopy

import pytest

from keeperlog.store.store import Store
from tests.projections.ledger.conftest import Table

PIECE = {
    "kind": "character",
    "data": {
        "name": "汐里 (しおり)",
        "memo": "HO2：秘匿",
        "initiative": 12,
        "externalUrl": "https://example.com/sheets/7",
        "iconUrl": None,
        "color": "#336699",
        "faces": [{"label": "驚き", "iconUrl": "https://example.com/7.png"}],
        "status": [
            {"label": "耐久力", "value": 11, "max": 11},
            {"label": "SAN", "value": 60, "max": 60},
            {"label": "気力", "value": 3, "max": 5},
        ],
        "params": [{"label": "DEX", "value": "12"}, {"label": "目星", "value": "70"}],
        "commands": "//蹴り=40\n1d100<=60 正気度ロール\nCCB<={目星} 目星\nCCB<={蹴り} キック\nＣＣＢ＜＝５５ ：拳銃\n"
        "CCB<=27 拳銃\n1d10 【ダメージ】\nCCB<=9*5 【STR × 5】\nCCB<={DEX}*5 【DEX × 5】",
    },
}


@pytest.fixture
def table(blank):
    blank("new Pier --map 8x6\nadd Gen\nadd Imp --side enemy")
    assert blank.log.play("add", sheet=json.dumps(PIECE)).ok
    return blank


def exported(table, name="汐里"):
    return [json.loads(line) for line in table(f"export {name} --format ccfolia").text.splitlines()]


def test_an_untouched_piece_goes_back_as_it_came(table):
    assert exported(table) == [PIECE]


def test_only_the_values_change_even_in_a_later_fight(table):
    table("rule 汐里 hp-=4 san-=3 mp-=1 str=8 spot-hidden=74 kick=45 handgun=61 cthulhu-mythos=5\nnew Bay --carry Pier")
    expected = deepcopy(PIECE)
    data = expected["data"]
    data["status"][0]["value"], data["status"][1]["value"], data["params"][1]["value"] = 7, 57, "74"
    data["status"].append({"label": "MP", "value": 9, "max": 10})
    for was, now in (("=40", "=45"), ("<=60", "<=57"), ("５５", "61"), ("9*5", "8*5")):
        data["commands"] = data["commands"].replace(was, now)
    data["commands"] += "\nCCB<=5 【クトゥルフ神話】"
    assert exported(table) == [expected]


@pytest.mark.parametrize("name", ["", "party", "味方", "Gen,汐里"])
def test_the_whole_party_is_written_a_piece_to_a_line(table, name):
    assert [piece["data"]["name"] for piece in exported(table, name)] == ["Gen", "汐里 (しおり)"]


def test_the_players_get_no_memo(table):
    assert "memo" not in exported(table.players)[0]["data"]


def test_a_script_carries_the_piece(table, tmp_path):
    with Store.open(tmp_path / "copy.db", create=True) as store:
        copy = Table(store)
        copy(table("export").text)
        assert exported(copy) == [PIECE]


@pytest.mark.parametrize(("name", "damage"), [("ナイフ", "1D4+1"), ("拳銃", "1D8"), ("包丁", "1D6+1")])
def test_a_weapon_with_a_built_in_name_keeps_it(blank, tmp_path, name, damage):
    weapons = [{"name": name, "value": 55, "damage": damage}]
    blank("new Pier --map 8x6\nadd Imp dex=1 hp=50 --side enemy --at B2")
    sheet = json.dumps({"name": "汐里", "characteristics": {"dex": 12}, "weapons": weapons})
    assert blank.log.play("add --at A2", sheet=sheet).ok
    assert damage in blank(f"start\nattack Imp --with {name} --roll 30 --react take").text
    assert [item.name for item in blank.log.state.combatants["汐里"].items] == [name]
    with Store.open(tmp_path / "copy.db", create=True) as store:
        copy = Table(store)
        copy(blank("export").text)
        assert copy.log.state.combatants == blank.log.state.combatants
