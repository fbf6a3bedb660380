"""Events are stored in the order that the rules work. A keeper tells them otherwise, and leaves the obvious unsaid."""

from collections.abc import Sequence

from msgspec.structs import replace

from keeperlog.domain import events as e
from keeperlog.domain.model.state import Bond
from keeperlog.projections.players.events import Told, VeiledDamage

_Damage = e.DamageDealt | VeiledDamage

_DOWN = ("unconscious", "dying", "dead")
# A condition that ends because one of these began is no news: whoever is knocked flat has not risen from a crouch.
_ENDED_BY: dict[str, tuple[str, ...]] = {
    "crouching": ("prone", "mounted"),
    "dying": ("dead",),
    **dict.fromkeys(("asleep", "confused", "charmed"), _DOWN),
}


def retold(events: Sequence[Told]) -> list[Told]:
    told: list[Told] = []
    for at, event in enumerate(events):
        if _goes_without_saying(event, events, at):
            continue
        if isinstance(event, e.Moved | e.Turned):
            _add_step(told, event)
        else:
            told.append(event)
    return told


def _add_step(told: list[Told], step: e.Moved | e.Turned) -> None:
    """One steps up to a thing before trying it, and a turn at the end of a walk is part of the walk."""
    at = len(told)
    if at and isinstance(action := told[-1], e.ActionTaken) and action.who == step.who:
        at -= 1
    walk = told[at - 1] if at else None
    if isinstance(step, e.Turned) and isinstance(walk, e.Moved) and (walk.who, walk.how) == (step.who, "walked"):
        told[at - 1] = replace(walk, facing=step.facing)
    else:
        told.insert(at, step)


def _goes_without_saying(event: Told, events: Sequence[Told], at: int) -> bool:
    def among(kind: type[Told], who: str) -> bool:
        return any(isinstance(each, kind) and getattr(each, "who", None) == who for each in events)

    def gains(who: str, conditions: tuple[str, ...]) -> bool:
        gained = (each for each in events if isinstance(each, e.ConditionGained))
        return any(each.who == who and each.condition in conditions for each in gained)

    match event:
        case e.HitAnswered(answer="take"):
            outcomes = (each for each in events[at + 1 :] if isinstance(each, e.HitAnswered | _Damage))
            return isinstance(next(outcomes, None), _Damage)
        case e.ConditionGained(condition="chanting"):
            return among(e.Chanted, event.who)
        case e.ConditionLost(condition="chanting"):
            return among(e.SpellCast, event.who)
        case e.ConditionLost():
            return gains(event.who, _ENDED_BY.get(event.condition, ()))
        case e.BondMade(bond=Bond(kind="grapple", pinned=False, strangled=0)):  # the same hold, with a looser grip
            return any(isinstance(each, e.ActionTaken) and each.action == "hold" for each in events)
        case e.BondBroken():  # they have fled together
            return gains(event.bond.who, ("fled",)) and gains(event.bond.other, ("fled",))
        case e.Moved(how="placed"):  # on to a mount
            return among(e.ActionTaken, event.who) and gains(event.who, ("mounted",))
    return False
