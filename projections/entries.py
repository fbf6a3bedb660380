"""One entry as it is read: its line, its events, and what is awaited after it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from keeperlog.domain import events as e
from keeperlog.domain.commands import Command
from keeperlog.domain.state import State
from keeperlog.notation.lines import format_line
from keeperlog.projections.initiative import Awaited, awaited_of
from keeperlog.projections.players.events import Told
from keeperlog.projections.terms import phrase
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.entry import Entry, Played


class Invitation(Struct, frozen=True):
    """The rules leave something to the keeper."""

    who: str
    rule: str
    message: str
    line: str  # a ruling to type, or to adapt


class EntryView(Struct, frozen=True, omit_defaults=True):
    entry: int
    revision: int
    round: int
    time: str
    command: str
    events: tuple[Told, ...]
    pending: str | None
    turn: str | None
    awaited: Awaited
    ruling: bool  # there is one to overturn
    secret: bool
    invited: tuple[Invitation, ...]
    text: str | None = None  # BCDice's, for a `roll`
    seal: str | None = None  # for the players to note, when a round ends


def entry_view(entry: Entry, before: State, after: State, viewer: Viewer, lang: Lang = "en") -> EntryView | None:
    """None if the viewer may not see it. Only the invitations depend on `lang`.

    The players read it as they knew things just after it: an ambusher's first attack is shown, and its `add` never.
    """
    command = entry.command
    if viewer == "keeper":
        told: tuple[Told, ...] = entry.events
        typed = format_line(command, brief=True)
    elif public := _public(entry, before, after):
        typed, told = public
    else:
        return None
    awaited = awaited_of(after, viewer)
    closes_a_round = before.round > 0 and any(isinstance(event, e.RoundBegan | e.CombatEnded) for event in told)
    return EntryView(
        entry=entry.number,
        revision=entry.revision,
        round=entry.round,
        time=entry.time.isoformat(),
        command=typed,
        events=told,
        pending=awaited.hits[0].answerer if awaited.hits else None,
        turn=awaited.turn,
        awaited=awaited,
        ruling=isinstance(command, Command) and command.has_ruling,
        secret=isinstance(command, Command) and command.secret,
        invited=invitations(told, lang),
        text=next((rolled_text(event) for event in told if isinstance(event, e.ExpressionRolled)), None),
        seal=entry.short_seal if closes_a_round and entry.seal else None,
    )


def views_of(played: Iterable[Played], viewer: Viewer, lang: Lang) -> Iterator[EntryView]:
    """Of those that the viewer may see."""
    return (view for each in played if (view := entry_view(each.entry, each.before, each.state, viewer, lang)))


def _public(entry: Entry, before: State, after: State) -> tuple[str, tuple[Told, ...]] | None:
    # Only the keeper writes, so a line that is played need not load these.
    from keeperlog.projections.players.entries import public_entry
    from keeperlog.projections.players.sight import Sight

    return public_entry(entry.command, entry.events, Sight.of(after.combatants.values(), before.combatants.values()))


def invitations(events: Iterable[Told], lang: Lang) -> tuple[Invitation, ...]:
    return tuple(invitation(event, lang) for event in events if isinstance(event, e.RulingInvited))


def invitation(event: e.RulingInvited, lang: Lang) -> Invitation:
    facts = {"who": event.who, **event.facts}
    message, typed = phrase(lang, event.reason, **facts), phrase(lang, f"{event.reason}.hint", **facts)
    return Invitation(event.who, event.rule, message, typed)


def rolled_text(event: e.ExpressionRolled) -> str:
    from keeperlog.notation import bcdice  # only a `roll` pays for this import

    return bcdice.parse(event.expression).text(event.faces)
