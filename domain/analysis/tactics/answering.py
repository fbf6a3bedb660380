"""Ways to answer a hit. A sheet's `react` has been given before any of these is asked."""

from collections.abc import Callable, Iterator

from keeperlog.domain import commands as c
from keeperlog.domain.analysis.tactics.appraisal import Appraisal
from keeperlog.domain.model.combatant import Combatant, Spent
from keeperlog.domain.model.hit import Hit

Reflex = Callable[[Combatant, Hit, Appraisal], Iterator[c.Command]]


def dodge_if_able(who: Combatant, hit: Hit, appraisal: Appraisal) -> Iterator[c.Command]:
    if who.active:
        yield c.SeeThrough() if hit.unread_feint else c.Dodge()


def best_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Iterator[c.Command]:
    if hit.delivery != "melee" or hit.unread_feint or hit.target != who.name or not who.active:
        yield from dodge_if_able(who, hit, appraisal)
        return
    spent = who.spent
    bearing = Spent(spent.stance, parrying=spent.parrying, dodges=spent.dodges, parried=spent.parried)
    for _, answer in appraisal.defences(hit, who.items, bearing):
        yield answer


def no_defence(who: Combatant, hit: Hit, appraisal: Appraisal) -> Iterator[c.Command]:
    yield c.Take()
