"""An entry's line as the players read it. No line of theirs shows `--roll`: the events hold the dice they may see."""

from typing import Any, get_args

from keeperlog.domain import commands as c
from keeperlog.domain import history_commands as h
from keeperlog.domain.combatant import Condition
from keeperlog.domain.names import fold
from keeperlog.domain.words import words_of
from keeperlog.notation.lines import format_line
from keeperlog.notation.quoting import quote
from keeperlog.projections.players.sight import Sight

_MOVING = ("origin", "via", "facing", "to", "moved")
_ATTACKING = (
    "target", "weapon", "art", "technique", "part", "shots", "burst", "reload", "throw", "sideways", "dual", "thrust",
    "knock_out", "push", "all", "surprise", "react", "distance", "past",
)  # fmt: skip

# The fields that anyone may read, besides who acts and the ruling. Weapons and spells are defined out of sight.
_SEEN: dict[type[c.Command], tuple[str, ...]] = {
    c.New: ("title", "map", "simple", "options"),
    c.Add: ("name", "side", "at", "facing", "count"),
    c.Give: ("names", "item", "place"),
    c.PlaceTerrain: ("kind", "squares"),
    c.Declare: ("names", "what", "other"),
    c.Attack: (*_ATTACKING, *_MOVING),
    c.Parry: ("means",),
    c.Cover: ("parry", "leap", "to", "late"),
    c.Counter: ("weapon", "art", "part", "react"),
    c.Hurt: ("victims", "dodge"),
    c.Hold: ("what", "square", "art", "helpers"),
    c.Escape: ("helpers",),
    c.Move: ("to", "via", "facing"),
    c.Face: ("facing",),
    c.Delay: ("after",),
    c.Crouch: ("main",),
    c.Sneak: ("to", "moved"),
    c.PickUp: ("item", "origin", "to"),
    c.Stow: ("item", "place", "origin"),
    c.Drop: ("item",),
    c.Repair: ("skill", "origin"),
    c.Carry: ("name", "origin", "to"),
    c.PutDown: ("square", "origin"),
    c.Taunt: ("name", "sure"),
    c.Cast: ("spell", "names", "light", "origin"),
    c.Check: ("names", "skill"),
    c.Roll: ("expression",),
    c.Note: ("text",),
    **dict.fromkeys((c.Start, c.Next, c.End, c.Dodge, c.Take, c.SeeThrough, c.Damage, c.Pass), ()),
    **dict.fromkeys((c.Rise, c.Stand, c.Flee, c.Chant, c.Summon), ()),
    **dict.fromkeys((c.Hide, c.Dismount), ("to",)),
    **dict.fromkeys((c.Mount, c.Study), ("name",)),
    **dict.fromkeys((c.Draw, c.Reload), ("item", "origin")),
    **dict.fromkeys((c.Hand, c.Toss, c.Apply), ("item", "name", "origin")),
    **dict.fromkeys((c.HelpUp, c.Heal), ("name", "skill", "origin")),
    **dict.fromkeys((c.Sanity, c.Rule, c.Effect, c.Reveal), ("names",)),
}
# The further fields that may be read when everyone whom the line is about is known.
_KNOWN: dict[type[c.Command], tuple[str, ...]] = {
    c.Add: ("settings", "like", "weapons", "table_dice"),
    c.Give: ("custom",),
    c.Damage: ("totals",),
    c.Hurt: ("dice", "kind", "no_armor"),
    c.Hide: ("bonus",),
    c.Sanity: ("loss",),
    c.Rule: ("settings",),
    c.Effect: ("title", "off", "settings"),
}
_BLANKS: dict[str, object] = {"totals": (), "dice": "?", "loss": "?", "settings": (), "title": "?"}
_SETTING_NUMBERS = (c.Add, c.Give, c.Rule, c.Effect, c.Hurt)
_PLAIN_TO_SEE = frozenset({"at", "facing", "side", *get_args(Condition)})


def public_command(command: c.Command, subjects: frozenset[str], sight: Sight) -> c.Command | None:
    """None if the line is not for the players. `subjects` are those who act in it or whom it rules on."""
    kind = type(command)
    if command.secret or kind not in _SEEN or command.by in sight.unseen or (subjects and subjects <= sight.unseen):
        return None
    if isinstance(command, c.Effect) and any((name, command.title) in sight.secrets for name in command.names):
        return None
    known = subjects <= sight.known
    fields: dict[str, Any] = {field: _BLANKS[field] for field in _KNOWN.get(kind, ()) if field in _BLANKS}
    fields |= {field: getattr(command, field) for field in (*_SEEN[kind], *(_KNOWN.get(kind, ()) if known else ()))}
    for word in words_of(kind):
        if word.field in fields and word.kind in ("name", "names", "target", "victims"):
            named = fields[word.field]
            if word.many:
                fields[word.field] = sight.only_seen(named)
            elif named in sight.unseen:
                return None
    if isinstance(command, c.Rule) and not known:
        fields["settings"] = tuple(each for each in command.settings if fold(each.key) in _PLAIN_TO_SEE)
    # The reason for setting an enemy's numbers is as likely to tell them as the numbers are.
    why = command.why if known or not (command.is_ruling or isinstance(command, c.Add | c.Give)) else ""
    return kind(**fields, by=command.by, mod=command.mod if known else 0, allow=command.allow, why=why)


def public_history_line(command: h.HistoryCommand, sight: Sight) -> str:
    """A line inside another is left out: it is shown, if it may be, as the entry that it became."""
    if isinstance(command, h.Undo | h.Redo | h.Rewind):
        return format_line(command)
    words = [command.verb, getattr(command, "entry", "")]
    if isinstance(command, h.Overturn) and command.from_now:
        words.append("--from-now")
    line = command.line if isinstance(command, h.Amend | h.Insert) else None
    # The reason for a line is as likely to tell its secret, or an enemy's numbers, as the line is.
    telling = line and (line.secret or (isinstance(line, _SETTING_NUMBERS) and not sight.knows_everyone))
    return " ".join([*words, "--why", quote(command.why)] if command.why and not telling else words)
