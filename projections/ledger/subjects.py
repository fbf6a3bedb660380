"""Whom and what an entry is about: the words by which it is indexed and filtered."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import get_args

from keeperlog.domain import events as e
from keeperlog.domain.commands import COMMANDS, Command
from keeperlog.domain.history_commands import HISTORY_COMMANDS, HistoryCommand
from keeperlog.domain.levels import Level
from keeperlog.domain.words import words_of
from keeperlog.projections.players.events import Told, VeiledCheck

KINDS = tuple(dict.fromkeys((*COMMANDS, *HISTORY_COMMANDS, *e.EVENTS, *get_args(Level))))
# Being next in the order is not taking part, so `to` and `order` are not among these.
_NAMING = ("who", "target", "source", "ward", "against")


def named_in(events: Iterable[Told]) -> set[str]:
    """Squares that were aimed at are among them."""
    return {name for event in events for name in _names(event) if name}


def named_by(command: Command | HistoryCommand) -> set[str]:
    named: set[str] = set()
    for field, many in _naming_words(type(command)):
        if value := getattr(command, field):
            named.update(value if many else [value])
    return named


def kinds_of(command: Command | HistoryCommand, events: Iterable[Told]) -> set[str]:
    """Its command, the types of its events, and the levels of its checks."""
    kinds = {command.verb}
    for event in events:
        kinds.add(type_of(event))
        if isinstance(event, e.CheckMade | VeiledCheck):
            kinds.add(event.level)
    return kinds


def type_of(event: Told) -> str:
    return str(event.__struct_config__.tag)


def _names(event: Told) -> Iterator[str | None]:
    yield from (getattr(event, field, None) for field in _NAMING)
    if isinstance(event, e.HitScored | e.HitAltered):
        yield from (event.hit.attacker, event.hit.target)
    elif isinstance(event, e.BondMade | e.BondBroken):
        yield from (event.bond.who, event.bond.other)
    elif isinstance(event, e.SpellCast):
        yield from event.targets


@cache
def _naming_words(command: type[Command | HistoryCommand]) -> list[tuple[str, bool]]:
    return [
        (word.field, word.many) for word in words_of(command) if word.kind in ("name", "names", "target", "victims")
    ]
