"""Fleeing, taunting and studying an enemy (FLEE-1, FLEE-2, TAUNT-1, STAT-5)."""

from keeperlog.domain import commands
from keeperlog.domain.combatant import Combatant
from keeperlog.domain.events import BondMade, Revealed
from keeperlog.domain.paths import closed_to
from keeperlog.domain.play import Play
from keeperlog.domain.refusal import Illegal
from keeperlog.domain.rules import movement, targets, turn
from keeperlog.domain.state import Bond


def flee(play: Play, command: commands.Flee) -> None:
    who, state = turn.act(play), play.state
    movement.require_mobile(play, who)
    if state.grid and who.at:
        sides = state.grid.neighbours(who.at)  # beyond the map's edge the way is open
        if len(sides) == 4 and closed_to(state, who).issuperset(sides):
            play.forbid("FLEE-2", "wits.closed_in", who=who.name)
    enemies = [enemy for enemy in state.enemies_of(who) if not enemy.unseen]
    pursuers = [enemy for enemy in enemies if movement.adjacent(who, enemy)] or enemies
    quickest = max((targets.dexterity(state, enemy) for enemy in pursuers), default=None)
    dex = targets.dexterity(state, who) * (2 if who.spent.stance == "all-out-move" else 1)
    if quickest is None or targets.contest(play, who.name, dex, quickest, *play.ruling):
        play.gain(who.name, "fled", "FLEE-1")
    else:
        play.mark(who.name, "failed-flight", "FLEE-1")
        play.invite(who.name, "FLEE-1", "invite.led_retreat")


def _present_other(play: Play, name: str) -> Combatant:
    other, who = play[name], play.actor.name
    if name == who:
        raise Illegal("MOVE-7", "attack.oneself", who=who, target=name, weapon="")
    if other.gone:
        raise Illegal("MOVE-7", "attack.target_gone", who=who, target=name, weapon="")
    if other.unseen:
        play.forbid("MOVE-7", "attack.target_unseen", who=who, target=name, weapon="")
    return other


def taunt(play: Play, command: commands.Taunt) -> None:
    who = turn.act(play, "light", any_time=True)
    enemy = _present_other(play, command.name)
    if "sneaking" in who.spent.marks:
        play.forbid("TAUNT-1", "posture.sneak_and_taunt", who=who.name)
    play.mark(who.name, "taunted", "TAUNT-1")
    if command.sure or targets.skill_check(play, who, "idea", "idea", *play.ruling).passed:
        play.emit(BondMade(Bond("taunt", enemy.name, who.name)))
        play.invite(enemy.name, "TAUNT-1", "invite.may_ignore_taunt", other=who.name)


def study(play: Play, command: commands.Study) -> None:
    who = turn.act(play, "light")
    enemy = _present_other(play, command.name)
    if targets.skill_check(play, who, "check", "cthulhu-mythos", *play.ruling).passed:
        play.emit(Revealed(enemy.name))
