"""The exact spread of a blow's damage, and of the HP that it leaves."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from keeperlog.domain.formula import parse_formula
from keeperlog.domain.hit import THROWS, Blow, Hit
from keeperlog.domain.levels import chance_of, contest_target
from keeperlog.domain.rules import damage, wounds
from keeperlog.domain.state import State
from keeperlog.domain.steps import CEILING

Spread = dict[int, float]  # the chance of each value

DOWN = 0  # in a spread of HP: dead, dying or knocked out
WIDEST = 1000  # a blow that can do more is not worked out


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    mixture: Spread = defaultdict(float)
    for weight, spread in parts:
        for value, chance in spread.items():
            mixture[value] += weight * chance
    return mixture


def _summed(one: Spread, other: Spread) -> Spread:
    return mixed((weight, {value + more: chance for more, chance in other.items()}) for value, weight in one.items())


@lru_cache(maxsize=256)
def _rolled(terms: tuple[tuple[str, bool], ...]) -> Spread:
    """Of formulas, each perhaps halved."""
    total: Spread = {0: 1.0}
    for text, halved in terms:
        formula = parse_formula(text)
        term: Spread = {formula.flat: 1.0}
        for count, sides in formula.dice:
            die = {face if count > 0 else -face: 1 / sides for face in range(1, sides + 1)}
            for _ in range(abs(count)):
                term = _summed(term, die)
        if halved:
            term = mixed((chance, {damage.halve(value): 1.0}) for value, chance in term.items())
        total = _summed(total, term)
    return total


def too_wide(state: State, hit: Hit, blow: Blow) -> bool:
    formulas = (parse_formula(term.formula) for term in damage.terms_of(state, hit, blow))
    return sum(formula.most - formula.least for formula in formulas) > WIDEST


def damage_spread(state: State, hit: Hit, blow: Blow) -> Spread:
    """After the victim's defences."""
    if not blow.terms:
        return {0: 1.0}
    convention = damage.critical_convention(state, blow)
    terms = tuple(
        (str(parse_formula(term.formula).most) if convention == "max" else term.formula, term.halved)
        for term in damage.terms_of(state, hit, blow)
    )
    absorbing = damage.absorbing_steps(state, hit, blow)
    spread: Spread = defaultdict(float)
    for total, chance in _rolled(terms).items():
        left = total * 2 if convention == "double" else total
        for step in absorbing:
            left = step.applied(left)
        spread[max(left, 0)] += chance
    return spread


def after_blow(state: State, hit: Hit, hp: Spread, amounts: Spread) -> Spread:
    victim = state.combatants[hit.target]
    shocks = victim.sheet.feels_shock
    stays_up = chance_of(min(victim.stat("con") * 5, CEILING)) / 100
    thrown = shocks and hit.technique in THROWS
    after: Spread = defaultdict(float)
    for before, weight in hp.items():
        for amount, chance in amounts.items():
            standing = float(amount < before)
            if standing and shocks:
                if hit.knock_out and amount:
                    standing *= 1 - min(max(contest_target(amount, before), 0), 100) / 100
                if thrown or wounds.shock_rule(victim, before, amount):
                    standing *= stays_up
            after[DOWN] += weight * chance * (1 - standing)
            if standing:
                after[before - amount] += weight * chance * standing
    return after
