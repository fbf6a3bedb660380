"""`overturn --from-now`: the past stands, and rulings make up for what an action would have done instead."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from keeperlog.domain.commands import Command, Cover, Effect, LayZone, Rule
from keeperlog.domain.decide import Decision, decide
from keeperlog.domain.engine.dice import Dice
from keeperlog.domain.engine.evolve import fold
from keeperlog.domain.history.entry import Entry, command_of
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.settings import Setting

# These follow from a bond or a chant, which a ruling on a condition does not make or break.
_BOUND = frozenset({"held", "carrying", "carried", "mounted", "chanting"})


def action_alone(state: State, tail: Iterator[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Parts an action and the answers to its hits from the rest of their round, whose slots are taken."""
    action = list[Entry]()
    for entry in tail:
        if action and not state.hits and not (state.landed and isinstance(entry.command, Cover)):
            return action, [entry, *takewhile(lambda later: later.round == action[-1].round, tail)]
        action.append(entry)
        state = fold(state, entry.events)
    if state.hits:
        raise Invalid("history.still_waiting", entry=action[0].number)
    return action, []


def amends(
    overturned: Entry, why: str, was: State, instead: State, now: State, seeds: Sequence[bytes]
) -> list[Decision]:
    """Decides the rulings that take the present from what an action did to what it would have done."""
    citation = f"overturn {overturned.number}"
    why, secret = f"{citation}: {why}" if why else citation, command_of(overturned).secret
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
        for title in sorted(_effects(name, now) & _effects(name, was) - _effects(name, instead)):
            now = rule(Effect((name,), title, "off"), now)
        if settings := _difference(name, was, instead, now):
            now = rule(Rule((name,), settings), now)
    return decisions


def _effects(name: str, state: State) -> set[str]:
    return {effect.title for effect in state.combatants[name].effects if not effect.of_zone}


def _difference(name: str, was: State, instead: State, now: State) -> tuple[Setting, ...]:
    old, new, present = was.combatants[name], instead.combatants[name], now.combatants[name]
    settings = []
    room = max(present.sheet.max_hp - present.hp, 0)  # past it, a ruling would raise the maximum
    if change := min(new.hp - old.hp, room):
        settings.append(Setting("hp", str(abs(change)), "+=" if change > 0 else "-="))
    for condition in sorted({*old.conditions} ^ {*new.conditions}):
        wanted = condition in new.conditions
        if condition not in _BOUND and wanted != (condition in present.conditions):
            settings.append(Setting(condition, "yes" if wanted else "no"))
    return tuple(settings)
