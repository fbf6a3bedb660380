"""Ways to answer a hit. A sheet's `react` has been given before any of these is asked."""

from collections.abc import Callable, Sequence

from keeperlog.domain import commands as c
from keeperlog.domain.analysis.tactics.appraisal import Appraisal
from keeperlog.domain.model.combatant import Combatant
from keeperlog.domain.model.hit import Hit

Reflex = Callable[[Combatant, Hit, Appraisal], Sequence[c.Command]]  # to try before the hit is taken


def dodge_if_able(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    return [c.SeeThrough(by=who.name) if hit.unread_feint else c.Dodge(by=who.name)] if who.active else []


def best_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    if hit.delivery != "melee" or hit.unread_feint or hit.target != who.name or not who.active:
        return dodge_if_able(who, hit, appraisal)
    return appraisal.defences(hit, who).answers


def no_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    return []
