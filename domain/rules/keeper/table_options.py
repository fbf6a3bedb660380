"""Reads a table's options, from `new`, `option` and a rule file alike, and refuses those that cannot go together."""

import re
from collections.abc import Callable, Iterator
from typing import get_args

from msgspec.structs import replace

from keeperlog.domain import commands, limits
from keeperlog.domain.engine.handlers import decides
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import OptionsChanged
from keeperlog.domain.model.formula import parse_formula
from keeperlog.domain.model.rulebook import Growth, Options, Rulebook
from keeperlog.domain.model.switches import FIXED_STEPS, SINGLE_RULES, WHOLE_FAMILIES, family_of, rules_in
from keeperlog.domain.names import checked_name, normalised, suggest
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rule_ids import RULE_IDS
from keeperlog.domain.rules.keeper import table_rolls
from keeperlog.domain.settings import NOTHING, Setting, Settings, within


def _one_of(*choices: str) -> Callable[[Setting], str]:
    return lambda setting: "off" if "off" in choices and setting.word() in NOTHING else setting.choice(choices)


def _yes_or_no(setting: Setting) -> bool:
    return setting.word() != "none" and setting.truth()


def _repeated(*ways: str) -> Callable[[Setting], str]:
    def read(setting: Setting) -> str:
        if (word := setting.word()).startswith("minus-"):
            return f"minus-{replace(setting, value=word.removeprefix('minus-')).number(1, 100)}"
        return setting.choice((*ways, "minus-N"))

    return read


def _rounds(setting: Setting) -> str:
    dice = setting.formula()
    within(setting.key, parse_formula(dice).least, 1, limits.POINTS)
    return dice


def _growth(setting: Setting) -> tuple[Growth, ...]:
    chosen = {replace(setting, value=word).choice(get_args(Growth)) for word in setting.words()}
    return tuple(way for way in get_args(Growth) if way in chosen)


def _table(setting: Setting) -> str | None:
    return None if setting.word() in NOTHING else checked_name(setting.value)


OPTION_KEYS: dict[str, Callable[[Setting], object]] = {
    "critical": lambda setting: setting.number(1, 10),
    "special": _yes_or_no,
    "critical-hit": _one_of("keeper", "sure", "choice"),
    "critical-damage": _one_of("off", "double", "max", "twice"),
    "special-dodge-penalty": lambda setting: setting.number(0, 100),
    "dodges": _repeated("divide", "halve", "once", "free"),
    "dodge-or-attack": _yes_or_no,
    "parries": _repeated("once", "free"),
    "declare-parry": _yes_or_no,
    "counter": _yes_or_no,
    "ties": _one_of("int", "low-roll", "high-roll"),
    "guns": _one_of("turn", "passes"),
    "aim-bonus": lambda setting: setting.number(0, 100),
    "long-range": _one_of("refuse", "halve"),
    "point-blank": _one_of("bonus", "double"),
    "volley-dodge": _one_of("all", "first"),
    "impale": _one_of("weak", "always", "never"),
    "two-hp": _one_of("roll", "unconscious"),
    "aid": _one_of("any", "each-wound"),
    "sanity-criticals": _yes_or_no,
    "madness-rounds": _rounds,
    "growth": _growth,
    **dict.fromkeys(("critical-table", "fumble-table", "madness-table"), _table),
}
# A rule file has no `+=` or `-=`, so these are its way to add to a rule set's `off`, and to take from it.
SWITCH_KEYS = {"off": "=", "also-off": "+=", "on": "-="}
# The rule that an option varies.
VARIES = {
    "critical": "CHECK-1",
    "special": "CHECK-1",
    **dict.fromkeys(("critical-hit", "critical-damage", "special-dodge-penalty", "counter"), "CHECK-5"),
    **dict.fromkeys(("critical-table", "fumble-table"), "CHECK-5"),
    "dodges": "DODGE-2",
    "dodge-or-attack": "TURN-3",
    "parries": "PARRY-1",
    "declare-parry": "PARRY-2",
    "ties": "TURN-1",
    "guns": "SHOOT-1",
    "aim-bonus": "AIM-1",
    "long-range": "SHOOT-2",
    "point-blank": "SHOOT-3",
    "volley-dodge": "DODGE-3",
    "impale": "HURT-5",
    "two-hp": "HURT-3",
    "aid": "HURT-8",
    **dict.fromkeys(("sanity-criticals", "madness-rounds", "madness-table"), "STATE-8"),
    "growth": "AFTER-3",
}
_REPLACED_BY = {
    "to_hit.aimed": "aim-bonus",
    "to_hit.point_blank": "point-blank",
    "dodge.fired_point_blank": "point-blank",
}


@decides
def option(play: Play, command: commands.SetOption) -> None:
    if not command.settings:
        raise Invalid("option.says_nothing")
    before = play.state.book.options
    after = with_options(play.state.book, command.settings).options
    play.emit(OptionsChanged(after, after.keys(before)))


def with_options(book: Rulebook, settings: Settings) -> Rulebook:
    book = replace(book, options=define_options(book.options, settings))
    check_together(book.options)
    table_rolls.check_named(book)
    return book


def define_options(options: Options, settings: Settings) -> Options:
    stated = set()
    for setting in settings:
        key = normalised(setting.key).replace("_", "-")
        if key in OPTION_KEYS:
            if key in stated:
                raise Invalid("option.twice", key=setting.key)
            stated.add(key)
            options = replace(options, **{key.replace("-", "_"): OPTION_KEYS[key](setting)})
        elif key in SWITCH_KEYS:
            options = replace(
                options, off=_switched(options, setting.op if key == "off" else SWITCH_KEYS[key], setting)
            )
        elif (step := key.replace("-", "_")) in FIXED_STEPS:
            options = replace(options, steps=_renumbered(options.steps, step, setting))
        else:
            nearest = suggest(setting.key, (*OPTION_KEYS, *SWITCH_KEYS, *FIXED_STEPS))
            raise Invalid("option.unknown", key=setting.key, nearest=nearest)
    return options


def _renumbered(steps: dict[str, int], step: str, setting: Setting) -> dict[str, int]:
    others = {other: number for other, number in steps.items() if other != step}
    if setting.word() == "default":
        return others
    return others | {step: replace(setting, value=setting.value.replace("\u2212", "-")).number(-100, 100)}


def _switched(options: Options, op: str, setting: Setting) -> tuple[str, ...]:
    """Gives the rules that are then off, in their usual order, and a whole family by its name."""
    named = {rule for word in replace(setting, op="=").words() for rule in _rules_named(word)}
    before = {rule for word in options.off for rule in rules_in(word)}
    if op == "-=":  # a rule that went with its whole family brings the family back
        families = set(map(family_of, named)).intersection(WHOLE_FAMILIES, options.off)
        named.update(*map(rules_in, families))
    off = named if op == "=" else before | named if op == "+=" else before - named
    words = []
    for rule in filter(off.__contains__, RULE_IDS):
        family = family_of(rule)
        whole = off.issuperset(rules_in(family))
        if rule in SINGLE_RULES or (whole and family in WHOLE_FAMILIES):
            words.append(family if whole else rule)
        elif family in WHOLE_FAMILIES:
            raise Invalid("option.only_with_family", id=rule, family=family)
        else:
            raise Invalid("option.essential", id=rule)
    return tuple(dict.fromkeys(words))


def _rules_named(word: str) -> tuple[str, ...]:
    spelt = re.sub(r"(?<=[A-Z]) ?(?=[0-9])", "-", word.upper())
    if not (rules := rules_in(spelt)):
        known = (*dict.fromkeys(map(family_of, RULE_IDS)), *RULE_IDS)
        raise Invalid("name.unknown_rule", word=word.upper(), nearest=suggest(spelt, known))
    return rules


def check_together(options: Options) -> None:
    for first, second in _clashes(options):
        raise Invalid("option.clash", first=first, second=second)


def _clashes(options: Options) -> Iterator[tuple[str, str]]:
    """Gives each pair of which the second leaves the first with nothing to do."""
    keys = options.keys()
    for key, value in keys.items():
        rule = FIXED_STEPS[key][0] if key in FIXED_STEPS else VARIES.get(key)
        if rule and options.is_off(rule) and value not in ("free", "no"):  # which say the same as `off`
            yield f"{key}={value}", f"off={rule}"
    if "special" in options.growth and not options.special:
        yield "growth=special", "special=no"
    for step, key in _REPLACED_BY.items():
        if step in keys and key in keys:
            yield f"{step}={keys[step]}", f"{key}={keys[key]}"
