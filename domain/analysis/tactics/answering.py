"""Ways to answer a hit. A sheet's `react` has been given before any of these is asked."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from keeperlog.domain import commands as c
from keeperlog.domain.analysis.tactics.appraisal import Appraisal
from keeperlog.domain.model.combatant import Combatant, Spent
from keeperlog.domain.model.hit import Blow, Hit

Reflex = Callable[[Combatant, Hit, Appraisal], Sequence[c.Command]]  # to try before the hit is taken


def dodge_if_able(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    return [c.SeeThrough() if hit.unread_feint else c.Dodge()] if who.active else []


def best_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    if hit.delivery != "melee" or hit.unread_feint or hit.target != who.name or not who.active:
        return dodge_if_able(who, hit, appraisal)
    spent = who.spent
    # Only what bears on an answer is given, so that the appraisal has often met it before.
    bearing = Spent(spent.stance, parrying=spent.parrying, dodges=spent.dodges, parried=spent.parried)
    ranked = replace(hit, blows=tuple([Blow(rank=blow.rank) for blow in hit.blows]))
    return appraisal.defences(ranked, who.items, bearing).answers


def no_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Sequence[c.Command]:
    return []
