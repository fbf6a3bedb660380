"""Every action, declared once. Its line, its JSON, its help and what the players read of it come from that.

A command is stored resolved, and is versioned like an event.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from keeperlog.domain.marks import KNOWN, SEEN
from keeperlog.domain.model.combatant import Combatant, Place, Stance
from keeperlog.domain.model.grid import Direction, Terrain
from keeperlog.domain.model.hit import Art, Boon, Part, Technique
from keeperlog.domain.model.rulebook import Rulebook
from keeperlog.domain.model.state import Encounter
from keeperlog.domain.settings import Definition, Settings
from keeperlog.domain.words import Arg, Opt

# What the rules that hold for every line need to know of each.
CommandTrait = Literal[
    "idle",  # no stance forbids it, and it springs no ambush
    "spoken",  # one who cannot move may still do it
    "attack",
    "grip",
    "travel",
    "magic",  # it does not break off a chant
    "before-start",
    "after-end",  # AFTER-1
    "ruling",  # the whole line is the keeper's word
    "sets-numbers",  # so its reason may tell them
    "keeps-cover-open",
    "may-bring-back",  # someone into the order
]
Grip = Literal["hurt", "pin", "shift", "down", "disarm", "knock-out", "strangle", "release"]

Name = Annotated[str, Arg("name"), SEEN]
Names = Annotated[tuple[str, ...], Arg("names"), SEEN]
NewName = Annotated[str, Arg("new-name")]
ItemName = Annotated[str, Arg("item"), SEEN]
Keys = Annotated[Settings, Arg("settings")]
Flag = Annotated[bool, Opt()]
SeenFlag = Annotated[Flag, SEEN]
Number = Annotated[int | None, Opt()]
Origin = Annotated[str | None, Opt("origin", "from"), SEEN]
To = Annotated[str | None, Opt("square"), SEEN]
Via = Annotated[tuple[str, ...], Opt("square"), SEEN]
Facing = Annotated[Direction | None, Opt(), SEEN]
Means = Annotated[str | None, Opt("means", "with"), SEEN]
WithSkill = Annotated[str | None, Opt("skill", "with"), SEEN]
WithArt = Annotated[Art | None, Opt(), SEEN]
Helpers = Annotated[tuple[str, ...], Opt("name", "helper"), SEEN]
Reaction = Annotated[str | None, Opt("reaction"), SEEN]


class Given(Struct, frozen=True):
    """Dice thrown at the table. Without a purpose they are for the line's first check."""

    purpose: str
    faces: tuple[int | None, ...]  # None leaves one throw, or the rest of it, to the engine


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    traits: ClassVar[tuple[CommandTrait, ...]] = ()

    by: Annotated[str | None, Opt("name"), SEEN] = None
    rolls: Annotated[tuple[Given, ...], Opt("rolls", "roll")] = ()
    mod: Annotated[int, Opt(), KNOWN] = 0
    allow: Annotated[tuple[str, ...], Opt("rule-id"), SEEN] = ()
    why: Annotated[str, Opt("text"), SEEN] = ""
    secret: Flag = False

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def is_ruling(self) -> bool:
        """The whole line is the keeper's word, so that overturning it leaves nothing."""
        return "ruling" in self.traits or (isinstance(self, Hurt) and self.by is None)

    @property
    def has_ruling(self) -> bool:
        return bool(self.mod or self.allow) or self.is_ruling


class Action(Command, frozen=True):
    """Taken by whoever's turn it is, unless `by` says otherwise."""


class Response(Command, frozen=True):
    """Given by whoever the waiting hit waits for."""


# Setting up


class New(Command, frozen=True, tag="new"):
    title: Annotated[str, Arg("text"), SEEN]
    map: Annotated[str, Opt("text"), SEEN] = "20x12"
    simple: SeenFlag = False
    seed: Annotated[str | None, Opt("text")] = None  # the store keeps it apart: it is never in the entry
    options: Annotated[Settings, Opt("settings", "option"), SEEN] = ()
    rules: Annotated[str | tuple[str, ...] | None, Opt("file", repeats=True)] = None
    carry: Annotated[str | None, Opt("text")] = None
    book: Annotated[Rulebook | None, Opt("data")] = None  # the starting data, under `rules` and `carry`
    party: Annotated[tuple[Combatant, ...], Opt("data")] = ()  # from `carry`; effects count from round 1
    prepared: Annotated[str | None, Opt("text", "from")] = None
    encounter: Annotated[Encounter | None, Opt("data")] = None  # from `prepared`


class Add(Command, frozen=True, tag="add"):
    traits = ("sets-numbers",)
    name: Annotated[str | None, Arg("new-name"), SEEN] = None
    settings: Annotated[Keys, KNOWN] = ()
    side: Annotated[str, Opt("side"), SEEN] = "party"
    at: Annotated[tuple[str, ...], Opt("squares"), SEEN] = ()
    facing: Facing = None
    like: Annotated[str | None, Opt("creature"), KNOWN] = None
    sheet: Annotated[str | None, Opt("file")] = None
    weapons: Annotated[tuple[Definition, ...], Opt("definition", "weapon"), KNOWN] = ()  # as on a sheet
    count: Annotated[Number, SEEN] = None
    table_dice: Annotated[Flag, KNOWN] = False
    piece: Annotated[bytes, Opt("data")] = b""  # from a CCFOLIA sheet, to be written out again
    number: Flag = False  # a name that is taken gets the next number, as a nameless creature's does


class DefineWeapon(Command, frozen=True, tag="weapon"):
    traits = ("after-end",)
    name: NewName
    settings: Keys = ()
    like: Annotated[str | None, Opt("item")] = None


class DefineSpell(Command, frozen=True, tag="spell"):
    traits = ("after-end",)
    name: NewName
    settings: Keys = ()


class Give(Command, frozen=True, tag="give"):
    traits = ("sets-numbers", "after-end")
    names: Names
    item: ItemName
    place: Annotated[Place | None, Opt(flag="in"), SEEN] = None
    custom: Annotated[int, Opt(), KNOWN] = 0


class PlaceTerrain(Command, frozen=True, tag="terrain"):
    kind: Annotated[Terrain | Literal["clear"], Arg(), SEEN]
    squares: Annotated[tuple[str, ...], Arg("squares"), SEEN]


class Start(Command, frozen=True, tag="start"):
    pass


class Next(Command, frozen=True, tag="next"):
    traits = ("may-bring-back",)


class End(Command, frozen=True, tag="end"):
    pass


class Auto(Command, frozen=True, tag="auto"):
    """Stands for the lines that tactics choose. Those are what the log holds."""

    side: Annotated[str | None, Opt("side"), SEEN] = None


# Attacking and answering


class Declare(Command, frozen=True, tag="declare"):
    names: Names
    what: Annotated[Stance | Literal["parry", "none"], Arg(), SEEN]
    other: Annotated[str | None, Arg("name"), SEEN] = None


class Attack(Action, frozen=True, tag="attack"):
    traits = ("attack",)
    target: Annotated[str, Arg("target"), SEEN]
    weapon: Means = None
    origin: Origin = None
    via: Via = ()
    facing: Facing = None
    art: WithArt = None
    technique: Annotated[Technique | None, Opt(), SEEN] = None
    part: Annotated[Part | None, Opt(), SEEN] = None
    shots: Annotated[int, Opt(), SEEN] = 1
    burst: Annotated[Number, SEEN] = None
    reload: SeenFlag = False
    throw: SeenFlag = False
    sideways: SeenFlag = False
    dual: SeenFlag = False
    thrust: SeenFlag = False
    knock_out: SeenFlag = False
    push: Annotated[Number, SEEN] = None
    to: To = None
    all: SeenFlag = False
    surprise: SeenFlag = False
    react: Reaction = None
    # The loose facts of simple combat (TURN-7):
    moved: Annotated[Number, SEEN] = None
    distance: Annotated[Number, SEEN] = None
    past: Annotated[tuple[str, ...], Opt("name"), SEEN] = ()
    critical: Annotated[Boon | None, Opt(), SEEN] = None
    # Something improvised, in place of a weapon:
    skill: Annotated[str | None, Opt("skill"), SEEN] = None
    damage: Annotated[str | None, Opt("formula"), KNOWN] = None
    range: Annotated[Number, KNOWN] = None
    kind: Annotated[str | None, Opt("damage-kind"), KNOWN] = None

    @property
    def is_ruling(self) -> bool:
        return self.skill is not None


class Choose(Response, frozen=True, tag="choose"):
    what: Annotated[Boon, Arg(), SEEN]


class Dodge(Response, frozen=True, tag="dodge"):
    pass


class Parry(Response, frozen=True, tag="parry"):
    means: Means = None


class Take(Response, frozen=True, tag="take"):
    pass


class SeeThrough(Response, frozen=True, tag="see-through"):
    pass


class Damage(Response, frozen=True, tag="damage"):
    totals: Annotated[tuple[int, ...], Arg(), KNOWN] = ()  # with none, the engine rolls after all


class Cover(Command, frozen=True, tag="cover"):
    traits = ("keeps-cover-open",)
    parry: Annotated[str | None, Opt("means"), SEEN] = None
    leap: SeenFlag = False
    to: To = None
    late: SeenFlag = False  # for the hit that just landed, although another waits


class Counter(Command, frozen=True, tag="counter"):
    weapon: Means = None
    art: WithArt = None
    part: Annotated[Part | None, Opt(), SEEN] = None
    react: Reaction = None
    critical: Annotated[Boon | None, Opt(), SEEN] = None


class Hurt(Command, frozen=True, tag="hurt"):
    traits = ("sets-numbers", "after-end")
    victims: Annotated[tuple[str, ...], Arg("victims"), SEEN]
    dice: Annotated[str, Arg("formula"), KNOWN]
    kind: Annotated[str, Opt("damage-kind"), KNOWN] = ""
    no_armor: Annotated[Flag, KNOWN] = False
    dodge: Annotated[Literal["negates", "halves"] | None, Opt(), SEEN] = None


class Hold(Action, frozen=True, tag="hold"):
    traits = ("grip",)
    what: Annotated[Grip, Arg(), SEEN]
    square: Annotated[str | None, Arg("square"), SEEN] = None
    art: WithArt = None
    helpers: Helpers = ()


class Escape(Action, frozen=True, tag="escape"):
    helpers: Helpers = ()


# Moving


class Move(Action, frozen=True, tag="move"):
    traits = ("travel",)
    to: Annotated[str, Arg("square"), SEEN]
    via: Via = ()
    facing: Facing = None


class Face(Action, frozen=True, tag="face"):
    traits = ("idle",)
    facing: Annotated[Direction, Arg(), SEEN]


class Delay(Action, frozen=True, tag="delay"):
    traits = ("idle", "spoken")
    after: Annotated[str | None, Opt("name"), SEEN] = None


class Pass(Action, frozen=True, tag="pass"):
    traits = ("idle", "spoken")


class Crouch(Action, frozen=True, tag="crouch"):
    main: SeenFlag = False


class Rise(Action, frozen=True, tag="rise"):
    traits = ("after-end",)


class Stand(Action, frozen=True, tag="stand"):
    traits = ("after-end",)


class Flee(Action, frozen=True, tag="flee"):
    traits = ("travel",)


class Sneak(Action, frozen=True, tag="sneak"):
    to: To = None
    moved: Annotated[Number, SEEN] = None


class Hide(Action, frozen=True, tag="hide"):
    to: To = None
    bonus: Annotated[Number, KNOWN] = None


class Mount(Action, frozen=True, tag="mount"):
    name: Name


class Dismount(Action, frozen=True, tag="dismount"):
    to: To = None


# Items


class Draw(Action, frozen=True, tag="draw"):
    traits = ("after-end",)
    item: ItemName
    origin: Origin = None


class Stow(Action, frozen=True, tag="stow"):
    traits = ("after-end",)
    item: ItemName
    place: Annotated[Place | None, Opt(flag="in"), SEEN] = None
    origin: Origin = None


class Drop(Action, frozen=True, tag="drop"):
    traits = ("after-end",)
    item: ItemName


class PickUp(Action, frozen=True, tag="pick-up"):
    traits = ("after-end",)
    item: ItemName
    origin: Origin = None
    to: To = None


class Hand(Action, frozen=True, tag="hand"):
    traits = ("after-end",)
    item: ItemName
    name: Name
    origin: Origin = None


class Toss(Action, frozen=True, tag="toss"):
    traits = ("after-end",)
    item: ItemName
    name: Name
    origin: Origin = None


class Apply(Action, frozen=True, tag="apply"):
    traits = ("before-start", "after-end")
    item: ItemName
    name: Annotated[str | None, Arg("name"), SEEN] = None
    origin: Origin = None


class Reload(Action, frozen=True, tag="reload"):
    traits = ("before-start", "after-end")
    item: Annotated[str | None, Arg("item"), SEEN] = None
    origin: Origin = None


class Repair(Action, frozen=True, tag="repair"):
    traits = ("after-end",)
    skill: WithSkill = None
    origin: Origin = None


# Helping, and the rest


class HelpUp(Action, frozen=True, tag="help-up"):
    traits = ("after-end",)
    name: Name
    skill: WithSkill = None
    origin: Origin = None


class Carry(Action, frozen=True, tag="carry"):
    name: Name
    origin: Origin = None
    to: To = None


class PutDown(Action, frozen=True, tag="put-down"):
    square: Annotated[str | None, Arg("square"), SEEN] = None
    origin: Origin = None


class Heal(Action, frozen=True, tag="heal"):
    traits = ("before-start", "after-end")
    name: Name
    skill: WithSkill = None
    origin: Origin = None


class Taunt(Action, frozen=True, tag="taunt"):
    traits = ("spoken", "keeps-cover-open")
    name: Name
    sure: SeenFlag = False  # the keeper's word, in place of the roll


class Study(Action, frozen=True, tag="study"):
    traits = ("spoken",)
    name: Name


class Chant(Action, frozen=True, tag="chant"):
    traits = ("spoken", "magic")


class Cast(Action, frozen=True, tag="cast"):
    traits = ("spoken", "magic", "before-start", "after-end")
    spell: Annotated[str, Arg("spell"), SEEN]
    names: Names = ()
    light: SeenFlag = False
    origin: Origin = None


class Summon(Action, frozen=True, tag="summon"):
    traits = ("magic",)


# Between fights


class Rest(Command, frozen=True, tag="rest"):
    traits = ("after-end", "may-bring-back")
    names: Names
    days: Annotated[int, Arg(), SEEN]
    care: SeenFlag = False


class Restore(Command, frozen=True, tag="restore"):
    traits = ("ruling", "sets-numbers", "after-end", "may-bring-back")
    names: Names
    settings: Annotated[Keys, KNOWN]


class Grow(Command, frozen=True, tag="grow"):
    traits = ("after-end",)
    names: Names


# At any time


class Check(Command, frozen=True, tag="check"):
    traits = ("keeps-cover-open", "after-end")
    names: Names
    skill: Annotated[str, Arg("skill"), SEEN]


class Sanity(Command, frozen=True, tag="sanity"):
    traits = ("after-end",)
    names: Names
    loss: Annotated[str, Arg("text"), KNOWN] = ""
    sees: Annotated[str | None, Opt("text")] = None  # a combatant, or a kind of creature
    awake: SeenFlag = False  # only those who can see it roll, as when a side is named


class Roll(Command, frozen=True, tag="roll"):
    traits = ("keeps-cover-open", "after-end")
    expression: Annotated[str, Arg("text"), SEEN]
    dice: tuple[tuple[int, int], ...] = ()  # (count, sides) of each throw; the reader of BCDice fills it in
    of_table: bool = False  # the expression is a table's name, and not BCDice's


class Note(Command, frozen=True, tag="note"):
    traits = ("after-end", "keeps-cover-open")
    text: Annotated[str, Arg("text"), SEEN]


class Rule(Command, frozen=True, tag="rule"):
    traits = ("ruling", "sets-numbers", "after-end", "may-bring-back")
    names: Names
    settings: Annotated[Keys, KNOWN]


class Effect(Command, frozen=True, tag="effect"):
    traits = ("ruling", "sets-numbers", "may-bring-back", "after-end")
    names: Names
    title: Annotated[str, Arg("spell"), KNOWN]
    off: Annotated[Literal["off"] | None, Arg(), KNOWN] = None
    settings: Annotated[Keys, KNOWN] = ()


class LayZone(Command, frozen=True, kw_only=True, tag="zone"):
    traits = ("ruling", "may-bring-back")
    squares: Annotated[tuple[str, ...], Arg("squares"), SEEN] = ()
    title: Annotated[str, Arg("spell"), SEEN]
    off: Annotated[Literal["off"] | None, Arg(), SEEN] = None
    settings: Keys = ()


class Dismiss(Command, frozen=True, tag="dismiss"):
    traits = ("after-end", "keeps-cover-open")
    names: Names = ()
    call: Annotated[str | None, Opt("call")] = None


class Remove(Command, frozen=True, tag="remove"):
    traits = ("ruling", "after-end")
    names: Names


class SetOption(Command, frozen=True, tag="option"):
    traits = ("ruling", "after-end", "keeps-cover-open")
    settings: Annotated[Keys, SEEN]


class Reveal(Command, frozen=True, tag="reveal"):
    traits = ("ruling", "after-end")
    names: Names


COMMANDS: dict[str, type[Command]] = {
    str(command.__struct_config__.tag): command
    for family in (Command, Action, Response)
    for command in family.__subclasses__()
    if command not in (Action, Response)
}
