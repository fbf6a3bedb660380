"""Which function decides each command."""

from collections.abc import Callable
from typing import Any

from keeperlog.domain.commands import Command
from keeperlog.domain.play import Play
from keeperlog.domain.rules import (
    aid,
    answers,
    attack,
    cover,
    declarations,
    effects,
    fleeing,
    free_rolls,
    grappling,
    guns,
    harm,
    items,
    joining,
    magic,
    mounts,
    movement,
    posture,
    rounds,
    rulings,
    sanity,
    setup,
    taunt_and_study,
)

_HANDLERS: tuple[Callable[[Play, Any], None], ...] = (
    *(setup.new, setup.terrain, setup.weapon, setup.spell, joining.add, items.give),
    *(rounds.start, rounds.next_round, rounds.end, rounds.delay, rounds.pass_turn, declarations.declare),
    *(attack.attack, attack.counter, harm.hurt, grappling.hold, grappling.escape),
    *(answers.dodge, answers.parry, answers.take, answers.see_through, answers.damage, cover.cover),
    *(movement.move, movement.face, posture.stand, posture.crouch, posture.rise, posture.sneak, posture.hide),
    *(items.draw, items.stow, items.drop, items.pick_up, items.hand, items.toss, items.apply, guns.reload, guns.repair),
    *(aid.heal, aid.help_up, aid.carry, aid.put_down, fleeing.flee, taunt_and_study.taunt, taunt_and_study.study),
    *(magic.chant, magic.cast, mounts.mount, mounts.dismount, mounts.summon),
    *(free_rolls.check, free_rolls.roll, free_rolls.note, sanity.sanity, rulings.rule, rulings.reveal, effects.effect),
)

HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {
    handler.__annotations__["command"]: handler for handler in _HANDLERS
}
