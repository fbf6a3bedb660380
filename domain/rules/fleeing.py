"""Leaving the fight (FLEE-1, FLEE-2)."""

from keeperlog.domain import commands
from keeperlog.domain.grid import STEPS
from keeperlog.domain.paths import closed_to
from keeperlog.domain.play import Play
from keeperlog.domain.rules import movement, targets, turn


def flee(play: Play, command: commands.Flee) -> None:
    who, state = turn.act(play), play.state
    movement.require_mobile(play, who)
    if state.grid and who.at:
        sides = state.grid.neighbours(who.at)  # beyond the map's edge the way is open
        if len(sides) == len(STEPS) and closed_to(state, who).issuperset(sides):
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
