"""The past, as the players may read it now: what the keeper has hidden since is hidden there too."""

from collections.abc import Iterable

from msgspec.structs import replace

from keeperlog.domain.combatant import Combatant
from keeperlog.domain.events import Event, SideChanged, Vanished
from keeperlog.domain.state import State
from keeperlog.projections.players.sight import is_known, visible_names
from keeperlog.projections.viewer import Viewer
from keeperlog.store.combat import Combat


def read_by(combat: Combat, viewer: Viewer) -> Combat:
    return combat if viewer == "keeper" else combat.through(as_hidden_as)


def as_hidden_as(then: State, now: State) -> State:
    """A late `unseen=yes`, an undone `reveal` or an enemy added to the party by mistake must give nothing away."""

    def hidden(who: Combatant) -> Combatant:
        today = now.combatants.get(who.name)
        if today is None or today.unseen:
            return replace(who, unseen=True)
        return replace(who, side=today.side, revealed=False) if is_known(who) and not is_known(today) else who

    return replace(then, combatants={name: hidden(who) for name, who in then.combatants.items()})


def reaches_back(events: Iterable[Event], now: State) -> bool:
    """Whether these events may hide some of what the players were shown earlier."""
    return any(
        isinstance(event, Vanished) or (isinstance(event, SideChanged) and event.who in visible_names(now, "players"))
        for event in events
    )
