"""A stray can find someone unseen, so its rolls must not tell the players that anyone is there."""

import pytest

from keeperlog.domain import events as e
from keeperlog.projections.players.events import public_events
from keeperlog.projections.players.sight import Sight
from tests.rules.duels import mio_first

LURKER = "add Lurker unseen=yes --side enemy --at K9"


def purposes_shown(lines, rolls):
    table = mio_first(*lines, "give Mio revolver", mio="at=E10")
    events = table.when(f"attack Rook --roll hit=90 {rolls}").events
    shown = public_events(events, None, Sight.of(table.state.combatants.values()))
    checks = {each.purpose for each in shown if hasattr(each, "level")}
    return checks | {each.slot.purpose for each in shown if isinstance(each, e.DiceRolled)}


@pytest.mark.parametrize(
    ("lines", "rolls", "shown"),
    [
        ([LURKER], "--roll stray=90", {"hit"}),
        ([LURKER], "--roll stray=5", {"hit", "stray"}),
        (["add Ren dex=5 --at K11", LURKER], "--roll stray=5 --roll lot=1", {"hit", "stray"}),
    ],
)
def test_the_players_see_no_roll_that_counts_the_unseen(lines, rolls, shown):
    assert purposes_shown(lines, rolls) == shown
