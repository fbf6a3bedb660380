"""Each combatant's status. A number that the viewer does not know is None."""

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain.combatant import Chant, Combatant, Condition, Effect, Item, Spent
from keeperlog.domain.grid import Direction, Square
from keeperlog.domain.rules.gear import worn_gear
from keeperlog.domain.rules.movement import full_move
from keeperlog.domain.sheet import CHARACTERISTICS, Body, Trait
from keeperlog.domain.state import State
from keeperlog.projections.initiative import initiative_now
from keeperlog.projections.players.state import has_numbers


class Status(Struct, frozen=True):
    name: str
    side: str
    at: Square | None
    facing: Direction
    conditions: tuple[Condition, ...]
    until: dict[Condition, int]  # the last round of each condition that runs out
    hands: tuple[str, ...]
    items: tuple[Item, ...]
    holds: dict[str, int]  # the rounds that each of its guns takes
    effects: tuple[Effect, ...]
    chant: Chant | None
    shelter: int | None
    spent: Spent
    unseen: bool
    revealed: bool
    hp: int | None = None
    max_hp: int | None = None
    mp: int | None = None
    max_mp: int | None = None
    san: int | None = None
    armor: int | None = None
    initiative: int | None = None
    move: int | None = None
    db: str | None = None
    body: Body | None = None
    characteristics: dict[str, int] = {}
    skills: dict[str, int] = {}  # natural values: those that the sheet states, and dodge
    attacks: tuple[str, ...] = ()
    weak: dict[str, int | None] = {}
    resist: dict[str, int | None] = {}
    immune: tuple[str, ...] = ()
    react: str | None = None
    spells: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    job: str = ""


def status_of(state: State) -> dict[str, Status]:
    """In the order of joining. `state` is already as the viewer knows it."""
    return {name: _status(state, combatant) for name, combatant in state.combatants.items()}


def _status(state: State, who: Combatant) -> Status:
    status = Status(
        who.name,
        who.side,
        who.at,
        who.facing,
        who.conditions,
        who.until,
        tuple(item.name for item in who.in_hands),
        who.items,
        _capacities(state, who),
        who.effects,
        who.chant,
        who.shelter,
        who.spent,
        who.unseen,
        who.revealed,
    )
    if not has_numbers(who):
        return status
    sheet = who.sheet
    return replace(
        status,
        hp=who.hp,
        max_hp=sheet.max_hp,
        mp=who.mp,
        max_mp=sheet.max_mp,
        san=who.san,
        armor=_armor(state, who),
        initiative=initiative_now(state, who),
        move=full_move(state, who) if has_numbers(state.partner("ride", who.name) or who) else None,
        db=sheet.damage_bonus,
        body=sheet.body,
        characteristics={stat: sheet.stats[stat] for stat in CHARACTERISTICS},
        skills={"dodge": state.skill(who, "dodge"), **sheet.skills},
        attacks=sheet.attacks,
        weak=sheet.weak,
        resist=sheet.resist,
        immune=sheet.immune,
        react=sheet.react,
        spells=sheet.spells or (),
        traits=sheet.traits,
        job=sheet.job,
    )


def _capacities(state: State, who: Combatant) -> dict[str, int]:
    loaded = (state.book.weapons.get(item.name) for item in who.items if item.ammo is not None)
    return {weapon.name: weapon.holds for weapon in loaded if weapon and weapon.holds}


def _armor(state: State, who: Combatant) -> int:
    return max(who.sheet.armor + who.bonus("armor") + sum(gear.armor for gear, _ in worn_gear(state, who)), 0)
