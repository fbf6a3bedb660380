"""What a combatant has before it when it is to act."""

from collections.abc import Callable, Iterable

from keeperlog.domain.analysis.tactics.appraisal import Appraisal
from keeperlog.domain.commands import Command
from keeperlog.domain.model.combatant import Combatant
from keeperlog.domain.model.grid import distance
from keeperlog.domain.model.state import State
from keeperlog.domain.rules.movement import walking

HEEDED = 4  # the nearest foes
DOWN = frozenset({"unconscious", "dying", "dead"})


def stands(who: Combatant) -> bool:
    """Says whether someone still counts for their side. A sleeper may wake, and a mount cannot act alone."""
    if "mount" in who.sheet.traits:
        return False
    return not who.conditions or (not who.gone and DOWN.isdisjoint(who.conditions))


class Turn:
    def __init__(self, state: State, who: Combatant, appraisal: Appraisal, *, moves: bool = True) -> None:
        self.state, self.who, self.appraisal, self._moves = state, who, appraisal, moves
        side, at = who.side, who.at
        foes = [
            (distance(at, foe.at) if at and foe.at else 0, place, foe)
            for place, foe in enumerate(state.combatants.values())
            if foe.side != side and not foe.unseen and stands(foe)
        ]
        foes.sort()
        # With how far each is. In simple combat that is 0, and all are as near as each other.
        self.foes = [(foe, squares) for squares, _, foe in (foes[:HEEDED] if at else foes[: HEEDED**2])]
        self.engaged = bool(at and foes) and foes[0][0] <= 1

    @property
    def move(self) -> int:
        return walking.move_left(self.state, self.who) if self._moves and not self.who.spent.attacks else 0

    @property
    def friends(self) -> list[Combatant]:
        """Its whole side, itself included."""
        return [other for other in self.state.combatants.values() if other.side == self.who.side and not other.gone]


Habit = Callable[[Turn], Iterable[Command]]  # proposes lines, the best first, or none
