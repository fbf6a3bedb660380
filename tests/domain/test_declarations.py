"""Nothing that is declared can silently do nothing."""

from keeperlog.domain import decide  # noqa: F401 - it registers the handlers
from keeperlog.domain import events as e
from keeperlog.domain.commands import COMMANDS, Auto
from keeperlog.domain.engine.evolve import APPLIERS
from keeperlog.domain.engine.handlers import HANDLERS
from keeperlog.domain.events import EVENTS
from keeperlog.projections.text.sentences import SENTENCES


def test_each_command_has_a_handler():
    assert set(HANDLERS) == set(COMMANDS.values()) - {Auto}  # which stands for other lines


def test_each_event_has_an_applier_or_says_that_it_needs_none():
    assert set(APPLIERS) == {event for event in EVENTS.values() if event.changes_state}


def test_each_event_has_a_sentence_or_says_that_it_needs_none():
    told_together = {e.CheckMade, e.DiceRolled, e.DamageDealt}  # by `narrate`, which joins them to their neighbours
    worded = {event for event in SENTENCES if issubclass(event, e.Event)} | told_together
    assert worded == {event for event in EVENTS.values() if event.is_told}
