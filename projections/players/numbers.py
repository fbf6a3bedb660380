"""Which steps are a combatant's own, and which are worked out from someone else's numbers."""

from collections.abc import Sequence
from itertools import takewhile

from keeperlog.domain.events import CheckMade
from keeperlog.domain.steps import Step, total_of
from keeperlog.projections.players.sight import Sight


def tells_of_another(check: CheckMade, sight: Sight) -> bool:
    return check.purpose == "contest" and not sight.knows_everyone


def damage_before_defences(steps: Sequence[Step]) -> int | None:
    own = list(takewhile(lambda step: step.op == "base", steps))
    return total_of(own) if own else None
