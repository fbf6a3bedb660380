"""What a linked fight needs to know of the fight that its party came from."""

from keeperlog.domain.commands import New
from keeperlog.domain.history.entry import Entry
from keeperlog.domain.model.state import State
from keeperlog.domain.rules.campaign.carry_over import carried_over
from keeperlog.domain.rules.campaign.encounters import with_party_of


def party_differs(then: State, now: State) -> bool:
    """Both are carried over by today's rules, so that a new release makes no fight stale."""
    return carried_over(then)[1] != carried_over(now)[1]


def opening_after(earlier: State, opening: Entry) -> New:
    """Gives the line that would open a fight, with the party as the earlier one now leaves it."""
    return with_party_of(earlier, _new(opening))


def came_from(earlier: State, opening: Entry) -> bool:
    """Says whether each of a fight's party arrived with the HP, MP and SAN that they had in a state."""
    points = {name: (who.hp, who.mp, who.san) for name, who in earlier.combatants.items()}
    return all(points.get(who.name) == (who.hp, who.mp, who.san) for who in _new(opening).party)


def _new(opening: Entry) -> New:
    assert isinstance(opening.command, New)
    return opening.command
