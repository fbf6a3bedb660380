"""An entry as the players read it."""

from collections.abc import Sequence

from keeperlog.domain import events as e
from keeperlog.domain.commands import Cast, Command, Hurt
from keeperlog.domain.history_commands import HistoryCommand
from keeperlog.notation.lines import format_line
from keeperlog.projections.players.commands import public_command, public_history_line
from keeperlog.projections.players.events import Told, public_events
from keeperlog.projections.players.sight import Sight


def public_entry(
    command: Command | HistoryCommand, events: Sequence[e.Event], sight: Sight
) -> tuple[Command | None, str, tuple[Told, ...]] | None:
    """Gives an entry's action, line and events, or None if it is not for the players."""
    if isinstance(command, HistoryCommand):
        return None, public_history_line(command, sight), ()
    public = public_command(command, _subjects(command, events), sight)
    if public is None:
        return None
    told = public_events(events, public, sight)
    return (public, format_line(public, brief=True), told) if told else None


def _subjects(command: Command, events: Sequence[e.Event]) -> frozenset[str]:
    """Those whose numbers the line itself may state."""
    subjects = {event.who for event in events if isinstance(event, e.CombatantJoined)}
    if command.by:
        subjects.add(command.by)
    elif isinstance(command, Hurt):
        subjects |= {event.who for event in events if isinstance(event, e.DamageDealt)}
        subjects |= {event.hit.target for event in events if isinstance(event, e.HitScored)}
    if not isinstance(command, Cast):  # whose names are its targets
        subjects.update(getattr(command, "names", ()))
    return frozenset(subjects)
