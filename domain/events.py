"""What happened. An event records an outcome, so a log replays the same after the rules change.

A tag, its fields and their defaults are stored for ever: to change one, give the topic a new version and an upcaster.
"""

from typing import Literal

from msgspec import Struct

from keeperlog.domain.combatant import Chant, Combatant, Condition, Effect, Item, Mark, Pool, Stance
from keeperlog.domain.grid import Direction, Grid, Square, Terrain
from keeperlog.domain.hit import Art, Hit, Part, Technique
from keeperlog.domain.levels import PASSING, Level, rank_of
from keeperlog.domain.refusal import Facts
from keeperlog.domain.rulebook import Rulebook, Spell, Weapon
from keeperlog.domain.sheet import Sheet
from keeperlog.domain.state import Bond
from keeperlog.domain.steps import Step

Answer = Literal["dodge", "parry", "take", "see-through"]
Cost = Literal["main", "part", "light", "free"]  # `part` is one attack of several that make a main action


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


# Setting up


class CombatOpened(Event, frozen=True, tag="combat-opened"):
    title: str
    grid: Grid | None
    book: Rulebook


class CombatantJoined(Event, frozen=True, tag="joined"):
    who: str
    combatant: Combatant
    assumed: tuple[str, ...] = ()  # characteristics that were left out


class WeaponDefined(Event, frozen=True, tag="weapon-defined"):
    weapon: Weapon
    skills: dict[str, int] = {}  # base chances that come with it


class SpellDefined(Event, frozen=True, tag="spell-defined"):
    spell: Spell
    skills: dict[str, int] = {}


class TerrainPlaced(Event, frozen=True, tag="terrain-placed"):
    kind: Terrain | None  # None clears
    squares: tuple[Square, ...]


# Rounds and turns


class RoundBegan(Event, frozen=True, tag="round-began"):
    round: int
    order: tuple[str, ...]


class OrderChanged(Event, frozen=True, tag="order-changed"):
    who: str
    order: tuple[str, ...]
    rule: str


class TurnPassed(Event, frozen=True, tag="turn-passed"):
    to: str | None


class TurnEnded(Event, frozen=True, tag="turn-ended"):
    """Other than by a main action."""

    who: str
    rule: str


class CombatEnded(Event, frozen=True, tag="combat-ended"):
    pass


class StanceDeclared(Event, frozen=True, tag="stance-declared"):
    who: str
    stance: Stance | None
    ward: str | None = None


class ParryDeclared(Event, frozen=True, tag="parry-declared"):
    who: str
    against: str | None


class ActionTaken(Event, frozen=True, tag="action-taken"):
    who: str
    action: str
    cost: Cost


class Marked(Event, frozen=True, tag="marked"):
    who: str
    mark: Mark
    rule: str


class Moved(Event, frozen=True, tag="moved"):
    who: str
    origin: Square | None
    to: Square | None
    facing: Direction
    how: Literal["walked", "placed", "driven", "borne", "left"]
    squares: int = 0  # of the mover's own move
    path: tuple[Square, ...] = ()


class Turned(Event, frozen=True, tag="turned"):
    who: str
    facing: Direction


# Rolls


class Slot(Struct, frozen=True, array_like=True):
    """What a roll is for. The seed and the slot fix the dice."""

    round: int
    who: str
    purpose: str
    skill: str
    index: int


class DiceRolled(Event, frozen=True, tag="dice"):
    slot: Slot
    sides: int
    faces: tuple[int, ...]
    given: int = 0  # so many of the first faces were thrown at the table
    seed: int = 0  # which of the combat's seeds made the rest
    heir: str = ""  # who rolled, if an amendment gave this roll to someone other than the slot's owner

    @property
    def roller(self) -> str:
        return self.heir or self.slot.who


class CheckMade(Event, frozen=True, tag="check"):
    who: str
    purpose: str
    skill: str
    target: int
    roll: int | None  # None for a contest that needs no roll
    level: Level
    steps: tuple[Step, ...]

    @property
    def passed(self) -> bool:
        return self.level in PASSING

    @property
    def rank(self) -> int:
        return rank_of(self.level, self.roll)


class ExpressionRolled(Event, frozen=True, tag="expression-rolled"):
    expression: str
    faces: tuple[int, ...]


# Attacks and their answers


class AttackMade(Event, frozen=True, tag="attack"):
    who: str
    target: str  # a name, or the square of a blind shot
    weapon: str
    counts: bool = True  # towards the attacks of the turn
    art: Art | None = None
    technique: Technique | None = None
    part: Part | None = None


class HitScored(Event, frozen=True, tag="hit-scored"):
    hit: Hit


class HitAltered(Event, frozen=True, tag="hit-altered"):
    """The waiting hit was seen through, changed its victim, or now waits for its damage."""

    hit: Hit


class HitAnswered(Event, frozen=True, tag="hit-answered"):
    who: str
    answer: Answer
    means: str | None = None


class HitSettled(Event, frozen=True, tag="hit-settled"):
    """The first hit leaves the queue."""

    target: str
    outcome: Literal["avoided", "landed", "lapsed"]


class CoverInvited(Event, frozen=True, tag="cover-invited"):
    """A defence failed. The damage that follows may still be withdrawn (COVER-1)."""

    hit: Hit
    kept: tuple[str, ...]  # whose condition is kept for that


class CoverLapsed(Event, frozen=True, tag="cover-lapsed"):
    pass


class CoverTried(Event, frozen=True, tag="cover-tried"):
    who: str
    ward: str
    leap: bool = False
    late: bool = False


class HitWithdrawn(Event, frozen=True, tag="hit-withdrawn"):
    """All is as before the last hit landed, and that hit waits again."""

    who: str
    hp: int


class CounterEarned(Event, frozen=True, tag="counter-earned"):
    who: str
    against: str


# Wounds and conditions


class DamageDealt(Event, frozen=True, tag="damage"):
    who: str
    amount: int
    hp: int
    steps: tuple[Step, ...]
    source: str | None = None
    kind: str = ""


class PointsChanged(Event, frozen=True, tag="points"):
    """By healing, a cost, a loss of sanity or a ruling."""

    who: str
    pool: Pool
    amount: int
    value: int
    rule: str | None


class SheetChanged(Event, frozen=True, tag="sheet-changed"):
    who: str
    sheet: Sheet
    changes: dict[str, str]


class SideChanged(Event, frozen=True, tag="side-changed"):
    who: str
    side: str


class ConditionGained(Event, frozen=True, tag="condition-gained"):
    who: str
    condition: Condition
    rule: str | None
    until: int | None = None


class ConditionLost(Event, frozen=True, tag="condition-lost"):
    who: str
    condition: Condition
    rule: str | None


class MadnessStruck(Event, frozen=True, tag="madness"):
    who: str
    symptom: int  # 1 to 10, on STATE-8's table


class Sheltered(Event, frozen=True, tag="sheltered"):
    who: str
    bonus: int


class BondMade(Event, frozen=True, tag="bond-made"):
    bond: Bond


class BondBroken(Event, frozen=True, tag="bond-broken"):
    bond: Bond


class Appeared(Event, frozen=True, tag="appeared"):
    who: str


class Vanished(Event, frozen=True, tag="vanished"):
    who: str


class Revealed(Event, frozen=True, tag="revealed"):
    who: str


# Magic


class Chanted(Event, frozen=True, tag="chanted"):
    who: str
    chant: Chant


class SpellCast(Event, frozen=True, tag="spell-cast"):
    who: str
    spell: str
    targets: tuple[str, ...]


class EffectBegan(Event, frozen=True, tag="effect-began"):
    who: str
    effect: Effect


class EffectUsed(Event, frozen=True, tag="effect-used"):
    who: str
    title: str
    left: int


class EffectEnded(Event, frozen=True, tag="effect-ended"):
    who: str
    title: str


# Belongings


class ItemGained(Event, frozen=True, tag="item-gained"):
    who: str
    item: Item
    how: Literal["given", "picked-up", "received"]


class ItemLost(Event, frozen=True, tag="item-lost"):
    who: str
    item: Item
    how: Literal["dropped", "thrown", "handed", "broken", "used", "taken"]
    at: Square | None = None  # where a dropped or thrown one lies


class ItemChanged(Event, frozen=True, tag="item-changed"):
    who: str
    item: Item
    how: Literal["drawn", "stowed", "fired", "loaded", "jammed", "worked-on", "repaired"]


# The keeper


class RulingMade(Event, frozen=True, tag="ruling"):
    mod: int = 0
    allow: tuple[str, ...] = ()
    why: str = ""


class RuleWaived(Event, frozen=True, tag="rule-waived"):
    rule: str
    reason: str
    facts: Facts = {}


class RulingInvited(Event, frozen=True, tag="ruling-invited"):
    who: str
    rule: str
    reason: str
    facts: Facts = {}


class NoteMade(Event, frozen=True, tag="note"):
    text: str


EVENTS: dict[str, type[Event]] = {str(event.__struct_config__.tag): event for event in Event.__subclasses__()}
