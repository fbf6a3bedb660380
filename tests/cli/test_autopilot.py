import os

import pytest

from keeperlog.api import Keeperlog

pytest.importorskip("termios")

from tests.cli.terminal import Terminal

FIGHT = """new Crypt --map 20x6 --seed tide
add Mio dex=5 hp=90 dodge=40 react=dodge --at B2 --table-dice
add Imp dex=15 move=2 --count 3 --side enemy --at T1:T3
add Brute dex=9 punch=200 tactics=plain --side enemy --at C2
start"""


def test_the_keys_play_one_foe_or_its_side_and_a_player_still_rolls():
    with Keeperlog(os.environ["KEEPERLOG_DB"]) as log:
        assert all(reply.ok for _, reply in log.run(FIGHT))
        with Terminal("play") as terminal:
            assert "[0] auto" in terminal.prompt()
            assert "Imp1 moves" in terminal.press("0")
            assert log.state.turn == "Imp2"
            asked = terminal.press("9")
            assert "Imp3 moves" in asked
            assert "CCB<=40" in asked
            after = terminal.type("12")
            assert "Mio dodges: 40, rolled 12" in after
            assert "[0] auto" not in after


def opened(script):
    log = Keeperlog(os.environ["KEEPERLOG_DB"])
    assert [reply.text for _, reply in log.run(script) if not reply.ok] == []
    return log


def lines_since(log, number):
    return [entry["command"].split(" --")[0] for entry in log.play("log").data["entries"] if entry["entry"] > number]


SHRINE = """新規 廃神社 --マップ 12x8 --シード torii
追加 剣崎 DEX=16 HP=40 日本刀=75 回避=50 --位置 B3 --手振り
装備 剣崎 日本刀
追加 花 DEX=14 HP=40 拳銃=65 回避=45 --位置 B7 --手振り
装備 花 オートマチック
追加 鬼1 DEX=9 HP=40 回避=15 こぶし=200 戦術=単純 --陣営 敵 --位置 F3
追加 鬼2 DEX=8 HP=40 回避=15 こぶし=200 戦術=単純 --陣営 敵 --位置 E7
開始"""


def test_a_round_with_the_tables_dice_takes_two_inputs_each_though_every_blow_lands():
    with opened(SHRINE) as log, Terminal("--lang ja play") as terminal:
        terminal.prompt()
        assert "B3からE3へ移動" in terminal.type("攻撃 鬼1 ４２")
        told = [terminal.press("8"), terminal.type("5"), terminal.type("攻撃 鬼2 31"), terminal.type("4")]
        told += [terminal.press("9"), terminal.type("回避 20"), terminal.type("回避 20")]
        assert not any("ヒント" in each for each in told)
        assert [who.hp for who in log.state.combatants.values()] == [40, 40, 35, 36]
        assert "[0] 次のラウンドへ" in told[-1]
        assert "[ラウンド2]" in terminal.press("0")


def test_the_foes_answers_can_be_taken_back_and_an_undo_is_not_played_over():
    with opened(SHRINE) as log, Terminal("play") as terminal:
        terminal.prompt()
        terminal.type("attack 鬼1 42")
        terminal.press("8")
        assert "[8] answer for the foes by hand again" in terminal.type("undo")
        assert log.state.pending == "鬼1"
        assert "[8] auto, for all" in terminal.press("8")
        assert lines_since(log, 8) == ["attack 鬼1"]


def test_a_side_waits_while_someone_may_still_cover_and_at_a_new_round():
    with opened(SHRINE + "\npass\npass\nrule 鬼1 dex=20") as log, Terminal("play") as terminal:
        terminal.prompt()
        terminal.press("9")
        assert "can still be covered" in terminal.type("dodge 90")
        assert (log.state.turn, log.state.hits) == ("鬼2", ())
        terminal.type("rule 鬼2 move=0")
        terminal.press("9")
        assert (log.state.round, log.state.turn, log.state.hits) == (2, "鬼1", ())


def test_a_hit_that_can_only_be_taken_is_not_asked_about():
    with opened(SHRINE + "\nrule 鬼1 unconscious=yes") as log, Terminal("play") as terminal:
        terminal.prompt()
        assert "1D10 damage" in terminal.type("attack 鬼1 42")
        assert lines_since(log, 9) == ["attack 鬼1", "take"]
        terminal.type("3")
        assert "Nothing is waiting for the number 57" in terminal.type("57")
