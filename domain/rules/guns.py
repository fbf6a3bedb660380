"""Reloading, jams and repair (SHOOT-8, SHOOT-9, AIM-3)."""

from msgspec.structs import replace

from keeperlog.domain import commands
from keeperlog.domain.combatant import HANDS, Combatant, Item, Jam
from keeperlog.domain.events import CheckMade, ItemChanged
from keeperlog.domain.names import match
from keeperlog.domain.play import Play
from keeperlog.domain.refusal import Illegal
from keeperlog.domain.rulebook import Weapon
from keeperlog.domain.rules import belongings, movement, targets, turn
from keeperlog.domain.steps import skill_step, work_out

MECHANICS = "mechanical-repair"
_REPAIR_ROUNDS = {"jammed": "1", "broken": "1D6", "wrecked": "1D6+6"}


def reload(play: Play, command: commands.Reload) -> None:
    who = turn.act(play)
    loadable = [item for item in who.in_hands if item.ammo is not None]
    item = belongings.choose_item(play, who, command.item, *HANDS) if command.item else next(iter(loadable), None)
    if item is None or item.ammo is None:
        raise Illegal("SHOOT-9", "gun.nothing_to_reload", who=who.name)
    if item.place not in HANDS and play.state.round:
        play.forbid("READY-1", "item.not_in_hand", who=who.name, item=item.name)
    play.resolved(item=item.name)
    movement.approach(play, command.origin)
    load(play, who.name, item)


def load(play: Play, who: str, item: Item) -> None:
    play.emit(ItemChanged(who, replace(item, ammo=play.state.book.weapons[item.name].holds), "loaded"))


def trouble(play: Play, who: Combatant, weapon: Weapon, shot: CheckMade) -> tuple[bool, Jam | None]:
    """Whether this roll stops the gun, and how it leaves it."""
    if weapon.malfunction is None or shot.roll is None:
        return False, None
    if shot.roll >= weapon.malfunction:
        if who.spent.stance == "aim" and _lucky(play, who):
            return False, None
        return True, Jam("wrecked" if shot.roll == 100 else "broken")
    if shot.level == "fumble":
        return True, None if weapon.simple_action else Jam("jammed")
    return False, None


def _lucky(play: Play, who: Combatant) -> bool:
    steps = [skill_step("luck", play.state.skill(who, "luck"), "AIM-3"), *targets.effect_steps(who, "luck")]
    return play.check(who.name, "luck", "luck", work_out(steps)).passed


def repair(play: Play, command: commands.Repair) -> None:
    who = turn.act(play)
    item = next((item for item in who.hands_first if item.jam), None)
    if item is None or item.jam is None:
        raise Illegal("SHOOT-8", "gun.nothing_to_repair", who=who.name)
    who = movement.approach(play, command.origin)
    if item.jam.work is not None:
        return
    gun_skills = play.state.book.weapons[item.name].skills
    skills = (MECHANICS, *gun_skills)
    usable = skills if item.jam.severity == "jammed" else (MECHANICS,)
    skill = match(command.skill, skills, "name.unknown_skill") if command.skill else play.state.best_skill(who, usable)
    if skill not in usable:
        play.forbid("SHOOT-8", "gun.needs_a_mechanic", who=who.name, item=item.name)
    play.resolved(skill=skill)
    if targets.skill_check(play, who, "repair", skill, *play.ruling).passed:
        quick = item.jam.severity == "jammed" and skill != MECHANICS
        rounds = play.roll(who.name, "rounds", "1D2" if quick else _REPAIR_ROUNDS[item.jam.severity])
        _leave_work(play, who.name, item, rounds if rounds > 1 else 0)


def go_on_repairing(play: Play, name: str) -> None:
    """At the round's end. A round counts unless its main action went to something else."""
    who = play[name]
    for item in who.items:
        if item.jam and item.jam.work and who.active and who.spent.main in (None, "pass", "repair"):
            _leave_work(play, name, item, item.jam.work - 1)


def _leave_work(play: Play, who: str, item: Item, rounds: int) -> None:
    assert item.jam
    jam = replace(item.jam, work=rounds) if rounds else None
    play.emit(ItemChanged(who, replace(item, jam=jam), "worked-on" if jam else "repaired"))
