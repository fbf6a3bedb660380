"""An attack's chances: to hit, to get past the defence, and to fell.

They suppose that the target makes its best defence and that nobody covers. A rush's second blow is left out.
"""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from keeperlog.domain import commands
from keeperlog.domain.analysis.damage_odds import DOWN, Spread, after_blow, damage_spread, mixed, too_wide
from keeperlog.domain.engine.dice import Dice
from keeperlog.domain.engine.evolve import evolve
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import HitAnswered
from keeperlog.domain.model.hit import Blow, Hit
from keeperlog.domain.model.levels import ORDINARY, PASSING, Level, chance_of, level_of, rank_of
from keeperlog.domain.model.rulebook import Options, Weapon
from keeperlog.domain.model.state import State
from keeperlog.domain.model.steps import Step
from keeperlog.domain.refusal import Illegal
from keeperlog.domain.rules.attack import melee, shooting
from keeperlog.domain.rules.attack.attacking import Attacking
from keeperlog.domain.rules.attack.blows import blow_of, connects, hit_of
from keeperlog.domain.rules.attack.to_hit import hit_target, second_target
from keeperlog.domain.rules.defence import dodge, parry
from keeperlog.domain.rules.defence.defending import Defending
from keeperlog.domain.rules.gear import guns
from keeperlog.domain.rules.targets import skill_target


class Odds(Struct, frozen=True):
    """In percent."""

    hit: float  # at least once
    past_defence: float
    fell: float | None  # dead, dying or knocked out; None where the dice are too many to work out
    defence: str  # the answer that is supposed: dodge, parry or take
    defence_target: int


class _Roll(Struct, frozen=True):
    """The ways in which one attack roll can go."""

    blows: list[tuple[float, Blow]]
    stops: float  # the gun, for the rest of the volley

    @property
    def hits(self) -> float:
        return sum(chance for chance, _ in self.blows)


def attack_rolls(attack: Attacking) -> list[Attacking]:
    return melee.hands_of(attack) if attack.weapon.melee else shooting.shots_of(attack)


def odds_of(attacks: list[Attacking], ruling: list[Step]) -> Odds:
    """`attacks` are those of one line, all on one target."""
    state, victim = attacks[0].state, attacks[0].target
    unhurt: Spread = {max(victim.hp, DOWN): 1.0}
    # By the number of hits that the target has answered: the spread of its HP, and the chance that none got past.
    hp, untouched = [unhurt], [1.0]
    all_miss, first_defence = 1.0, ("take", 0)
    can_tell_hp = victim.name in state.combatants  # not of a blind shot at an empty square
    for attack in attacks:
        rolls = [_roll(roll, ruling) for roll in attack_rolls(attack)]
        hit = hit_of(attack, (blow_of(attack, ORDINARY),), both_passed=True)
        begins = _chance_to_begin(attack)
        misses = 1 - begins * _any_hit(rolls)
        all_miss *= misses
        can_tell_hp = can_tell_hp and not any(too_wide(state, hit, blow) for roll in rolls for _, blow in roll.blows)
        next_hp: list[Spread] = [{} for _ in range(len(hp) + 1)]
        next_untouched = [0.0] * (len(hp) + 1)
        for answered, before in enumerate(hp):
            answer, target = _best_defence(state, hit, answered)
            if attack is attacks[0]:
                first_defence = answer, target
            stopped = chance_of(target) / 100
            landed = _after_rolls(attack, hit, rolls, before) if can_tell_hp else before
            struck = mixed([(begins, landed), (1 - begins - misses, before)])  # less the times when all missed
            next_hp[answered] = mixed([(1, next_hp[answered]), (misses, before)])
            next_hp[answered + 1] = mixed([(stopped * (1 - misses), before), (1 - stopped, struck)])
            next_untouched[answered] += untouched[answered] * misses
            next_untouched[answered + 1] = untouched[answered] * (1 - misses) * stopped
        hp, untouched = next_hp, next_untouched
    fell = _percent(sum(spread.get(DOWN, 0.0) for spread in hp)) if can_tell_hp else None
    return Odds(_percent(1 - all_miss), _percent(1 - sum(untouched)), fell, *first_defence)


def _percent(chance: float) -> float:
    return abs(round(100 * chance, 1))  # never -0.0


def _chance_to_begin(attack: Attacking) -> float:
    """IAI-3: the blade must be sheathed first."""
    if not attack.resheathing:
        return 1.0
    return chance_of(skill_target(attack.state, attack.who, "iai").value) / 100


def _roll(attack: Attacking, ruling: list[Step]) -> _Roll:
    target, second = hit_target(attack, ruling).value, second_target(attack)
    options = attack.state.book.options
    faces = _faces(attack.weapon, target, second[1].value if second else 0, options.critical, options.special)
    blows, stops = [], 0.0
    for (level, rank, both, stoppage), count in faces.items():
        chance = count / 100
        if stoppage:
            luck = guns.saving_luck(attack.state, attack.who, stoppage)
            saved = chance * chance_of(luck.value) / 100 if luck else 0.0
            saved = 0.0 if guns.fumbled(attack.weapon, level) else saved
            chance, stops = saved, stops + chance - saved
        if chance and connects(attack, level, both_passed=both):
            blows.append((chance, blow_of(attack, rank, both_passed=both)))
    return _Roll(blows, stops)


@lru_cache(maxsize=4096)
def _faces(
    weapon: Weapon, target: int, art: int, critical: int, special: bool
) -> Counter[tuple[Level, int, bool, guns.Stoppage | None]]:
    """Counts the faces of 1D100 by level, rank, whether the art passes too, and what stops the gun."""
    options = Options(critical=critical, special=special)
    levels = ((roll, options.level(roll, target)) for roll in range(1, 101))
    return Counter(
        (
            level,
            rank_of(level, roll),
            level_of(roll, art, options.critical) in PASSING,
            guns.stoppage_of(weapon, roll, level),
        )
        for roll, level in levels
    )


def _any_hit(rolls: list[_Roll]) -> float:
    hits, still_missing = 0.0, 1.0
    for roll in rolls:
        hits += still_missing * roll.hits
        still_missing *= 1 - roll.hits - roll.stops
    return hits


def _after_rolls(attack: Attacking, hit: Hit, rolls: list[_Roll], hp: Spread) -> Spread:
    """If no defence is made. A miss leaves the HP as it was."""
    state = attack.state
    ended: Spread = {}
    for roll in rolls:
        amounts = mixed((chance, damage_spread(state, hit, blow)) for chance, blow in roll.blows)
        struck = after_blow(state, hit, hp, amounts)
        if (burst := attack.order.burst or 1) > 1:
            further = damage_spread(state, hit, shooting.burst_blows(attack, ORDINARY, 2)[1])
            by_hits = [struck]
            while len(by_hits) < burst:
                by_hits.append(after_blow(state, hit, by_hits[-1], further))
            struck = mixed((1 / burst, spread) for spread in by_hits)
        ended = mixed([(1, ended), (roll.stops, hp)])
        hp = mixed([(1, struck), (1 - roll.hits - roll.stops, hp)])
    return mixed([(1, ended), (1, hp)])


def _best_defence(state: State, hit: Hit, answered: int) -> tuple[str, int]:
    """The answer and its target, once so many hits of this line have been answered in the same way."""
    if hit.sure or hit.target not in state.combatants:
        return "take", 0
    name = state.answerer(hit.target)
    play = Play(state, commands.Take(), Dice(()))
    defence = Defending(state, play[name], hit)
    answers = [("take", 0)]
    with suppress(Illegal):
        answers.append(("dodge", dodge.dodge_target(play, defence, []).value))
    with suppress(Illegal):
        planned = parry.plan_parry(play, defence, None) if hit.delivery == "melee" else None
        if planned and not planned.only_halves:
            answers.append(("parry", parry.parry_target(planned, []).value))
    best = max(answers, key=lambda answer: answer[1])
    if not answered or best[0] == "take":
        return best
    spent = HitAnswered(name, "dodge" if best[0] == "dodge" else "parry")
    return _best_defence(evolve(state, spent), hit, answered - 1)
