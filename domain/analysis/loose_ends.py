"""Proposes what the party might see to once the fight is over (AFTER-1 to AFTER-3)."""

from collections.abc import Iterator

from keeperlog.domain import commands as c
from keeperlog.domain.model.combatant import OUT
from keeperlog.domain.model.state import State
from keeperlog.domain.rules.campaign.recovery import WEEK
from keeperlog.domain.rules.harm.aid import MEDICAL


def loose_ends(state: State, name: str | None) -> Iterator[c.Command]:
    """Yields lines for one combatant, or else for whoever of the party is best at each."""
    party = [who for who in state.combatants.values() if who.side == "party" and not state.is_gone(who)]
    actors = [state.combatants[name]] if name else party
    if able := [who for who in actors if OUT.intersection(who.conditions) <= {"fled"}]:
        healer = max(able, key=lambda who: state.skill(who, state.best_skill(who, MEDICAL)))
        yield from (c.Heal(who.name, by=healer.name) for who in party if who.hp < who.sheet.max_hp)
        things = dict.fromkeys(dropped.item.name for dropped in state.floor)
        yield from (c.PickUp(thing, by=able[0].name) for thing in things)
    yield from (c.Grow((who.name,)) for who in actors if who.earned)
    if names := tuple(who.name for who in actors):
        yield from (c.Rest(names, 1), c.Rest(names, WEEK), c.Rest(names, WEEK, care=True))
