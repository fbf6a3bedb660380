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
