"""A table's own rules, in TOML. Its keys are those of the lines that define the same things."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from keeperlog.domain import definitions, limits
from keeperlog.domain.names import checked_name, fold, match, suggest
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.domain.rulebook import Rulebook
from keeperlog.domain.rules.joining import from_settings
from keeperlog.domain.settings import Setting, Settings

Table = dict[str, Any]

# What word processors and Japanese keyboards make of TOML's own marks.
_PLAIN_MARKS = str.maketrans(
    {"\u3000": " ", "\u00a0": " ", "“": '"', "”": '"', "「": '"', "」": '"', "‘": "'", "’": "'"}
)


class Misread(Invalid):
    """A mistake in a rule file: where it is, and the refusal that its key would get in a line."""

    def __init__(self, key: str, cause: Refusal) -> None:
        super().__init__("rule_file.mistake", key=key)
        self.cause = cause


@cache
def starting_book() -> Rulebook:
    return read_rules((Path(__file__).parent / "data" / "starting.toml").read_text(encoding="utf-8"), Rulebook())


def read_rules(text: str, book: Rulebook) -> Rulebook:
    """The book, with the file's changes and additions."""
    document = _parse(text)
    for section in document:
        if section not in _SECTIONS:
            raise Invalid("rule_file.unknown_section", key=section, nearest=suggest(section, _SECTIONS))
    for section, read in _SECTIONS.items():
        for name, value in _table(section, document.get(section, {})).items():
            with _at(f"{section}.{name}"):
                book = read(book, name, value)
    _check_references(book)
    return book


def _parse(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            return tomllib.loads(text.translate(_PLAIN_MARKS))
        except (ValueError, RecursionError):
            raise Invalid("rule_file.not_toml", detail=str(error)) from None


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        inner = refusal.facts.get("key")
        raise Misread(f"{key}.{inner}" if inner and not key.endswith(f".{inner}") else key, refusal) from None


def _table(key: str, value: object) -> Table:
    if not isinstance(value, dict):
        raise Invalid("rule_file.not_a_table", key=key)
    return value


def _setting(key: str, value: object) -> Setting:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str | int) for each in values):
        raise Invalid("rule_file.not_a_value", key=key)
    return Setting(key, ",".join(("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values))


def _settings(name: str, value: object) -> tuple[str | None, Settings]:
    """What it is `like`, and its other keys."""
    table = dict(_table(name, value))
    like = table.pop("like", None)
    return like and str(like), tuple(_setting(key, each) for key, each in table.items())


def _option(book: Rulebook, name: str, value: object) -> Rulebook:
    return replace(book, options=definitions.define_options(book.options, (_setting(name, value),)))


def _skill(book: Rulebook, name: str, value: object) -> Rulebook:
    return replace(
        book, skills={**book.skills, fold(checked_name(name)): _setting(name, value).number(0, limits.SKILL)}
    )


def _weapon(book: Rulebook, name: str, value: object) -> Rulebook:
    weapon, skills = definitions.define_weapon(book, name, *_settings(name, value))
    return replace(book, weapons={**book.weapons, weapon.name: weapon}, skills=book.skills | skills)


def _keys(name: str, value: object) -> Settings:
    return tuple(_setting(key, each) for key, each in _table(name, value).items())


def _gear(book: Rulebook, name: str, value: object) -> Rulebook:
    gear = definitions.define_gear(book, name, _keys(name, value))
    return replace(book, gear={**book.gear, gear.name: gear})


def _spell(book: Rulebook, name: str, value: object) -> Rulebook:
    spell = definitions.define_spell(book, name, _keys(name, value))
    skills = book.skills | definitions.skills_named_by(book, spell)
    return replace(book, spells={**book.spells, spell.name: spell}, skills=skills)


def _creature(book: Rulebook, name: str, value: object) -> Rulebook:
    like, settings = _settings(name, value)
    name = fold(checked_name(name))
    model = (
        book.creatures[match(like, book.creatures, "name.unknown_creature")] if like else book.creatures.get(name, ())
    )
    from_settings(book, name, (*model, *settings))  # so that a mistake is met now, and not in mid-fight
    for setting in settings:
        for word in setting.words() if fold(setting.key) == "items" else ():
            match(word, {**book.weapons, **book.gear, **book.spells}, "name.unknown_item")
    return replace(book, creatures={**book.creatures, name: (*model, *settings)})


def _check_references(book: Rulebook) -> None:
    wanted = [(f"weapons.{weapon.name}.on-hit", weapon.on_hit) for weapon in book.weapons.values()]
    wanted += [(f"gear.{gear.name}.effect", gear.effect) for gear in book.gear.values()]
    for key, spell in wanted:
        if spell:
            with _at(key):
                definitions.spell_named(book, spell)


# In this order, so that each may name what the earlier ones define.
_SECTIONS: dict[str, Callable[[Rulebook, str, object], Rulebook]] = {
    "options": _option,
    "skills": _skill,
    "weapons": _weapon,
    "gear": _gear,
    "spells": _spell,
    "effects": _spell,
    "creatures": _creature,
}
