"""`overturn --from-now`: the past stands, and rulings make up for what an action would have done instead."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from keeperlog.domain import events as e
from keeperlog.domain.commands import Command, Cover, Effect, LayZone, Rule
from keeperlog.domain.decide import Decision, decide
from keeperlog.domain.engine.dice import Dice
from keeperlog.domain.engine.evolve import fold
from keeperlog.domain.history.entry import Entry, command_of
from keeperlog.domain.history_commands import Revision
from keeperlog.domain.model.combatant import Combatant
from keeperlog.domain.model.state import State
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rules.harm.wounds import LAST_LEGS
from keeperlog.domain.settings import Setting

# These follow from a bond or a chant, which a ruling on a condition does not make or break.
_BOUND = frozenset({"held", "carrying", "carried", "mounted", "chanting"})
_SHOCK, _COLLAPSE = ("HURT-2", "HURT-3"), "HURT-4"


def action_alone(state: State, tail: Iterator[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Parts an action and the answers to its hits from all that came later."""
    action = list[Entry]()
    for entry in tail:
        if action and not state.hits and not (state.landed and isinstance(entry.command, Cover)):
            return action, [entry, *tail]
        action.append(entry)
        state = fold(state, entry.events)
    if state.hits:
        raise Invalid("history.still_waiting", entry=action[0].number)
    return action, []


def amends(
    command: Revision,
    overturned: Entry,
    was: State,
    instead: State,
    supposed: Sequence[Decision],
    later: Sequence[Entry],
    now: State,
    seeds: Sequence[bytes],
) -> list[Decision]:
    """Decides the rulings that take the present from what an action did to what the `supposed` one would have."""
    citation = f"overturn {overturned.number}"
    why = f"{citation}: {command.why}" if command.why else citation
    secret = command.secret or command_of(overturned).secret
    gained = [event for each in supposed for event in each.events if isinstance(event, e.ConditionGained)]
    since = set(_settled_since(later))
    decisions: list[Decision] = []

    def rule(ruling: Command, state: State) -> State:
        decisions.append(decide(state, replace(ruling, why=why, secret=secret), Dice(seeds)))
        return decisions[-1].state

    for title, zone in was.zones.items():
        kept = instead.zones[title].squares if title in instead.zones else ()
        laid = set(zone.squares).difference(kept)
        if title in now.zones and (still := tuple(square for square in now.zones[title].squares if square in laid)):
            now = rule(LayZone(squares=still if kept else (), title=title, off="off"), now)
    for name in [name for name in now.combatants if name in was.combatants and name in instead.combatants]:
        settled = {what for who, what in since if who == name}
        for title in sorted(_effects(name, now) & _effects(name, was) - _effects(name, instead) - settled):
            now = rule(Effect((name,), title, "off"), now)
        old, new, present = was.combatants[name], instead.combatants[name], now.combatants[name]
        causes = {str(event.condition): event.rule for event in gained if event.who == name}
        if settings := (*_points(old, new, present), *_conditions(old, new, present, causes, settled)):
            now = rule(Rule((name,), settings), now)
    return decisions


def _effects(name: str, state: State) -> set[str]:
    return {effect.title for effect in state.combatants[name].effects if not effect.of_zone}


def _settled_since(later: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """Lists whose conditions and effects later entries have decided afresh. A death by HP is left to the HP."""
    for entry in later:
        if isinstance(ruling := entry.command, Rule):
            yield from ((name, normalised(setting.key)) for name in ruling.names for setting in ruling.settings)
        for event in entry.events:
            if isinstance(event, e.ConditionGained | e.ConditionLost) and event.condition not in ("dying", "dead"):
                yield event.who, event.condition
            elif isinstance(event, e.EffectBegan):
                yield event.who, event.effect.title


def _points(old: Combatant, new: Combatant, present: Combatant) -> Iterator[Setting]:
    mp_room = max(present.sheet.max_mp - present.mp, 0)  # past it, a ruling would raise the maximum
    changes = {"hp": _hp_change(old, new, present), "mp": min(new.mp - old.mp, mp_room), "san": new.san - old.san}
    for pool, change in changes.items():
        if change:
            yield Setting(pool, str(abs(change)), "+=" if change > 0 else "-=")


def _hp_change(old: Combatant, new: Combatant, present: Combatant) -> int:
    return min(new.hp - old.hp, max(present.sheet.max_hp - present.hp, 0))


def _conditions(
    old: Combatant, new: Combatant, present: Combatant, causes: dict[str, str | None], settled: set[str]
) -> Iterator[Setting]:
    """What follows from a wound is worked out from present HP. The ruling on HP itself sees to dying and death."""
    loss = -_hp_change(old, new, present)
    hp = present.hp - loss
    shocked = loss > 0 and hp > 0 and (2 * loss >= present.hp or hp <= LAST_LEGS)
    knocked_out = "unconscious" in causes and (shocked or causes["unconscious"] not in _SHOCK)
    for condition in sorted({*old.conditions} ^ {*new.conditions}):
        wanted = condition in new.conditions
        if condition in _BOUND or condition in settled or wanted == (condition in present.conditions):
            continue
        if condition in ("dying", "dead"):
            holds = min(old.hp, new.hp) > 0 and (wanted or hp > 0)  # so it came of a ruling, and not of a wound
        elif not wanted:
            holds = condition != "prone" or hp > 0
        elif causes.get(condition) in (*_SHOCK, _COLLAPSE):
            holds = knocked_out
        else:
            holds = True
        if holds:
            yield Setting(condition, "yes" if wanted else "no")
    if hp > 0 >= present.hp:  # the ruling on HP would lift these too
        yield from (
            Setting(each, "yes") for each in ("dying", "dead") if each in settled and each in present.conditions
        )
