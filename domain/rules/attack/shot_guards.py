"""What forbids a shot or a throw."""

from keeperlog.domain.engine.checklist import Guards, Objection
from keeperlog.domain.rules.attack.attacking import Attacking

QUICK_RELOAD_SKILL = 80

SHOT = Guards[Attacking]()


@SHOT("ALLOUT-1", "shot.all_out")
def all_out(attack: Attacking) -> Objection:
    return attack.who.spent.stance == "all-out-attack"


@SHOT("TURN-8", "shot.cannot_be_thrown", waivable=False)
def cannot_be_thrown(attack: Attacking) -> Objection:
    return attack.order.throw and (attack.item is None or attack.item.place == "worn")


@SHOT("SHOOT-8", "shot.jammed")
def jammed(attack: Attacking) -> Objection:
    return attack.item is not None and attack.item.jam is not None and not attack.weapon.thrown


@SHOT("SHOOT-9", "shot.nothing_to_load", waivable=False)
def nothing_to_load(attack: Attacking) -> Objection:
    return attack.order.reload and (attack.weapon.holds is None or attack.item is None)


@SHOT("SHOOT-9", "shot.slow_to_reload")
def slow_to_reload(attack: Attacking) -> Objection:
    return attack.order.reload and attack.natural(attack.skill) < QUICK_RELOAD_SKILL


@SHOT("AIM-1", "shot.reloading_while_aiming")
def reloading_while_aiming(attack: Attacking) -> Objection:
    return attack.order.reload and attack.aimed


@SHOT("SHOOT-1", "shot.above_its_rate")
def above_its_rate(attack: Attacking) -> Objection:
    return attack.order.shots > attack.weapon.shots and {"most": attack.weapon.shots}


@SHOT("SHOOT-10", "shot.no_burst")
def no_burst(attack: Attacking) -> Objection:
    return attack.order.burst is not None and not attack.weapon.burst


@SHOT("SHOOT-10", "shot.burst_and_volley", waivable=False)
def burst_and_volley(attack: Attacking) -> Objection:
    return attack.order.burst is not None and attack.order.shots > 1


@SHOT("SHOOT-1", "shot.too_few_rounds")
def too_few_rounds(attack: Attacking) -> Objection:
    if attack.item is None or attack.item.ammo is None or attack.weapon.holds is None:
        return False
    left = attack.weapon.holds if attack.order.reload else attack.item.ammo
    return (attack.order.burst or attack.order.shots) > left and {"left": left}


@SHOT("SHOOT-2", "shot.out_of_range")
def out_of_range(attack: Attacking) -> Objection:
    halving = attack.state.book.options.long_range == "halve" and attack.range > 0
    if attack.squares is None or attack.squares <= attack.range or halving:
        return False
    return {"squares": attack.squares, "range": attack.range}


@SHOT("SHOOT-4", "shot.no_line")
def no_line(attack: Attacking) -> Objection:
    return attack.line.walled
