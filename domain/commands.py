"""Every action, declared once. Its line, its JSON, its help and its reference page come from the declaration.

A command is stored resolved, and is versioned like an event.
"""

from typing import Annotated, Literal

from msgspec import Struct

from keeperlog.domain.combatant import Combatant, Place, Stance
from keeperlog.domain.grid import Direction, Terrain
from keeperlog.domain.hit import Art, Part, Technique
from keeperlog.domain.rulebook import Rulebook
from keeperlog.domain.settings import Definition, Settings
from keeperlog.domain.words import Arg, Opt

Grip = Literal["hurt", "pin", "shift", "down", "disarm", "knock-out", "strangle", "release"]

Name = Annotated[str, Arg("name")]
Names = Annotated[tuple[str, ...], Arg("names")]
NewName = Annotated[str, Arg("new-name")]
ItemName = Annotated[str, Arg("item")]
Keys = Annotated[Settings, Arg("settings")]
Flag = Annotated[bool, Opt()]
Number = Annotated[int | None, Opt()]
Origin = Annotated[str | None, Opt("origin", "from")]
To = Annotated[str | None, Opt("square")]
Via = Annotated[tuple[str, ...], Opt("square")]
Facing = Annotated[Direction | None, Opt()]
Means = Annotated[str | None, Opt("means", "with")]
WithSkill = Annotated[str | None, Opt("skill", "with")]
WithArt = Annotated[Art | None, Opt()]
Helpers = Annotated[tuple[str, ...], Opt("name", "helper")]
Reaction = Annotated[str | None, Opt("reaction")]


class Given(Struct, frozen=True):
    """Dice thrown at the table. Without a purpose they are for the line's first check."""

    purpose: str
    faces: tuple[int | None, ...]  # None leaves one throw, or the rest of it, to the engine


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    by: Annotated[str | None, Opt("name")] = None
    rolls: Annotated[tuple[Given, ...], Opt("rolls", "roll")] = ()
    mod: Annotated[int, Opt()] = 0
    allow: Annotated[tuple[str, ...], Opt("rule-id")] = ()
    why: Annotated[str, Opt("text")] = ""
    secret: Flag = False

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def is_ruling(self) -> bool:
        """The whole line is the keeper's word, so that overturning it leaves nothing."""
        return isinstance(self, Rule | Effect | Reveal) or (isinstance(self, Hurt) and self.by is None)

    @property
    def has_ruling(self) -> bool:
        return bool(self.mod or self.allow) or self.is_ruling


class Action(Command, frozen=True):
    """Taken by whoever's turn it is, unless `by` says otherwise."""


class Response(Command, frozen=True):
    """Given by whoever the waiting hit waits for."""


# Setting up


class New(Command, frozen=True, tag="new"):
    title: Annotated[str, Arg("text")]
    map: Annotated[str, Opt("text")] = "20x12"
    simple: Flag = False
    seed: Annotated[str | None, Opt("text")] = None  # the store keeps it apart: it is never in the entry
    options: Annotated[Settings, Opt("settings", "option")] = ()
    rules: Annotated[str | None, Opt("file")] = None
    carry: Annotated[str | None, Opt("text")] = None
    book: Annotated[Rulebook | None, Opt("data")] = None  # the starting data, under `rules` and `carry`
    party: Annotated[tuple[Combatant, ...], Opt("data")] = ()  # from `carry`; effects count from round 1


class Add(Command, frozen=True, tag="add"):
    name: Annotated[str | None, Arg("new-name")] = None
    settings: Keys = ()
    side: Annotated[str, Opt("side")] = "party"
    at: Annotated[tuple[str, ...], Opt("squares")] = ()
    facing: Facing = None
    like: Annotated[str | None, Opt("creature")] = None
    sheet: Annotated[str | None, Opt("file")] = None
    weapons: Annotated[tuple[Definition, ...], Opt("definition", "weapon")] = ()  # as on a sheet
    count: Number = None
    table_dice: Flag = False


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: NewName
    settings: Keys = ()
    like: Annotated[str | None, Opt("item")] = None


class DefineSpell(Command, frozen=True, tag="spell"):
    name: NewName
    settings: Keys = ()


class Give(Command, frozen=True, tag="give"):
    names: Names
    item: ItemName
    place: Annotated[Place | None, Opt(flag="in")] = None
    custom: Annotated[int, Opt()] = 0


class PlaceTerrain(Command, frozen=True, tag="terrain"):
    kind: Annotated[Terrain | Literal["clear"], Arg()]
    squares: Annotated[tuple[str, ...], Arg("squares")]


class Start(Command, frozen=True, tag="start"):
    pass


class Next(Command, frozen=True, tag="next"):
    pass


class End(Command, frozen=True, tag="end"):
    pass


# Attacking and answering


class Declare(Command, frozen=True, tag="declare"):
    names: Names
    what: Annotated[Stance | Literal["parry", "none"], Arg()]
    other: Annotated[str | None, Arg("name")] = None


class Attack(Action, frozen=True, tag="attack"):
    target: Annotated[str, Arg("target")]
    weapon: Means = None
    origin: Origin = None
    via: Via = ()
    facing: Facing = None
    art: WithArt = None
    technique: Annotated[Technique | None, Opt()] = None
    part: Annotated[Part | None, Opt()] = None
    shots: Annotated[int, Opt()] = 1
    burst: Number = None
    reload: Flag = False
    throw: Flag = False
    sideways: Flag = False
    dual: Flag = False
    thrust: Flag = False
    knock_out: Flag = False
    push: Number = None
    to: To = None
    all: Flag = False
    surprise: Flag = False
    react: Reaction = None
    # The loose facts of simple combat (TURN-7):
    moved: Number = None
    distance: Number = None
    past: Annotated[tuple[str, ...], Opt("name")] = ()


class Dodge(Response, frozen=True, tag="dodge"):
    pass


class Parry(Response, frozen=True, tag="parry"):
    means: Means = None


class Take(Response, frozen=True, tag="take"):
    pass


class SeeThrough(Response, frozen=True, tag="see-through"):
    pass


class Damage(Response, frozen=True, tag="damage"):
    totals: Annotated[tuple[int, ...], Arg()] = ()  # with none, the engine rolls after all


class Cover(Command, frozen=True, tag="cover"):
    parry: Annotated[str | None, Opt("means")] = None
    leap: Flag = False
    to: To = None
    late: Flag = False  # for the hit that just landed, although another waits


class Counter(Command, frozen=True, tag="counter"):
    weapon: Means = None
    art: WithArt = None
    part: Annotated[Part | None, Opt()] = None
    react: Reaction = None


class Hurt(Command, frozen=True, tag="hurt"):
    victims: Annotated[tuple[str, ...], Arg("victims")]
    dice: Annotated[str, Arg("formula")]
    kind: Annotated[str, Opt("damage-kind")] = ""
    no_armor: Flag = False
    dodge: Annotated[Literal["negates", "halves"] | None, Opt()] = None


class Hold(Action, frozen=True, tag="hold"):
    what: Annotated[Grip, Arg()]
    square: Annotated[str | None, Arg("square")] = None
    art: WithArt = None
    helpers: Helpers = ()


class Escape(Action, frozen=True, tag="escape"):
    helpers: Helpers = ()


# Moving


class Move(Action, frozen=True, tag="move"):
    to: Annotated[str, Arg("square")]
    via: Via = ()
    facing: Facing = None


class Face(Action, frozen=True, tag="face"):
    facing: Annotated[Direction, Arg()]


class Delay(Action, frozen=True, tag="delay"):
    after: Annotated[str | None, Opt("name")] = None


class Pass(Action, frozen=True, tag="pass"):
    pass


class Crouch(Action, frozen=True, tag="crouch"):
    main: Flag = False


class Rise(Action, frozen=True, tag="rise"):
    pass


class Stand(Action, frozen=True, tag="stand"):
    pass


class Flee(Action, frozen=True, tag="flee"):
    pass


class Sneak(Action, frozen=True, tag="sneak"):
    to: To = None
    moved: Number = None


class Hide(Action, frozen=True, tag="hide"):
    to: To = None
    bonus: Number = None


class Mount(Action, frozen=True, tag="mount"):
    name: Name


class Dismount(Action, frozen=True, tag="dismount"):
    to: To = None


# Items


class Draw(Action, frozen=True, tag="draw"):
    item: ItemName
    origin: Origin = None


class Stow(Action, frozen=True, tag="stow"):
    item: ItemName
    place: Annotated[Place | None, Opt(flag="in")] = None
    origin: Origin = None


class Drop(Action, frozen=True, tag="drop"):
    item: ItemName


class PickUp(Action, frozen=True, tag="pick-up"):
    item: ItemName
    origin: Origin = None
    to: To = None


class Hand(Action, frozen=True, tag="hand"):
    item: ItemName
    name: Name
    origin: Origin = None


class Toss(Action, frozen=True, tag="toss"):
    item: ItemName
    name: Name
    origin: Origin = None


class Apply(Action, frozen=True, tag="apply"):
    item: ItemName
    name: Annotated[str | None, Arg("name")] = None
    origin: Origin = None


class Reload(Action, frozen=True, tag="reload"):
    item: Annotated[str | None, Arg("item")] = None
    origin: Origin = None


class Repair(Action, frozen=True, tag="repair"):
    skill: WithSkill = None
    origin: Origin = None


# Helping, and the rest


class HelpUp(Action, frozen=True, tag="help-up"):
    name: Name
    skill: WithSkill = None
    origin: Origin = None


class Carry(Action, frozen=True, tag="carry"):
    name: Name
    origin: Origin = None
    to: To = None


class PutDown(Action, frozen=True, tag="put-down"):
    square: Annotated[str | None, Arg("square")] = None
    origin: Origin = None


class Heal(Action, frozen=True, tag="heal"):
    name: Name
    skill: WithSkill = None
    origin: Origin = None


class Taunt(Action, frozen=True, tag="taunt"):
    name: Name
    sure: Flag = False  # the keeper's word, in place of the roll


class Study(Action, frozen=True, tag="study"):
    name: Name


class Chant(Action, frozen=True, tag="chant"):
    pass


class Cast(Action, frozen=True, tag="cast"):
    spell: Annotated[str, Arg("spell")]
    names: Names = ()
    light: Flag = False
    origin: Origin = None


class Summon(Action, frozen=True, tag="summon"):
    pass


# At any time


class Check(Command, frozen=True, tag="check"):
    names: Names
    skill: Annotated[str, Arg("skill")]


class Sanity(Command, frozen=True, tag="sanity"):
    names: Names
    loss: Annotated[str, Arg("text")]


class Roll(Command, frozen=True, tag="roll"):
    expression: Annotated[str, Arg("text")]
    dice: tuple[tuple[int, int], ...] = ()  # (count, sides) of each throw; the reader of BCDice fills it in


class Note(Command, frozen=True, tag="note"):
    text: Annotated[str, Arg("text")]


class Rule(Command, frozen=True, tag="rule"):
    names: Names
    settings: Keys


class Effect(Command, frozen=True, tag="effect"):
    names: Names
    title: Annotated[str, Arg("spell")]
    off: Annotated[Literal["off"] | None, Arg()] = None
    settings: Keys = ()


class Reveal(Command, frozen=True, tag="reveal"):
    names: Names


COMMANDS: dict[str, type[Command]] = {
    str(command.__struct_config__.tag): command
    for family in (Command, Action, Response)
    for command in family.__subclasses__()
    if command not in (Action, Response)
}
