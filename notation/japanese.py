"""A stored line as a Japanese keeper would have typed it. It reads back as the same line."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from keeperlog.domain.commands import Given
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.settings import Setting
from keeperlog.domain.words import words_of
from keeperlog.notation import spelling
from keeperlog.notation.grammar import grammar_of
from keeperlog.notation.lines import format_line, parse_line
from keeperlog.notation.values import in_english
from keeperlog.notation.vocabulary import Kind, japanese

_verb = partial(japanese, "command")
_word = partial(japanese, "word")


@lru_cache(maxsize=1024)
def in_japanese(text: str) -> str:
    try:
        request = parse_line(text)
        translated = format_line(_translated(request.statement), brief=True, verb=_verb)
        if parse_line(translated) == request:
            return translated
    except Refusal:  # the players' view leaves words out
        pass
    verb, space, rest = text.partition(" ")
    return _verb(verb) + space + rest


def _translated(statement: Any) -> Any:
    declared: Any = type(statement)
    defaults = grammar_of(declared).defaults
    changes: dict[str, object] = {}
    for word in words_of(declared):
        if (translate := _BY_KIND.get(word.kind)) and (value := getattr(statement, word.field)):
            if word.many:
                changes[word.field] = tuple(map(translate, value))
            elif value != defaults.get(word.field):
                changes[word.field] = translate(value)
    return replace(statement, **changes)


def key_in_japanese(key: str, value: str = "") -> str:
    prefix, colon, skill = key.partition(":")
    if colon:
        return f"{japanese('key', prefix)}:{japanese('skill', skill)}"
    kinds: tuple[Kind, ...] = ("key", "condition") if spelling.is_answer(value) else ("skill", "key", "condition")
    return next((spelt for kind in kinds if (spelt := japanese(kind, key)) != key), key)


def value_in_japanese(key: str, value: str) -> str:
    """Gives the value in words that read back as it does, if there are any."""
    if value in ("off", "all"):  # as values they are not the 解除 of an effect, or the 全員 of a group
        return value
    kinds: tuple[Kind, ...] = ("word", "item", "skill")
    parts = re.split("([,:])", value)
    tries = ("".join(japanese(kind, part) for part in parts) for kind in kinds)
    return next((each for each in tries if each != value and spelling.value(key, each) == value), value)


def _setting(setting: Setting) -> Setting:
    key = key_in_japanese(setting.key, setting.value)
    translated = replace(setting, key=key, value=value_in_japanese(setting.key, setting.value))
    return translated if in_english(translated) == setting else setting


def _given(given: Given) -> Given:
    return replace(given, purpose=spelling.purpose_in_japanese(given.purpose))


_BY_KIND: dict[str, Callable[[Any], object]] = {
    "plain": lambda value: _word(value) if isinstance(value, str) else value,
    **dict.fromkeys(("origin", "side", "damage-kind", "reaction"), _word),
    **dict.fromkeys(("item", "means"), partial(japanese, "item")),
    "skill": partial(japanese, "skill"),
    "creature": partial(japanese, "creature"),
    "settings": _setting,
    "rolls": _given,
    **dict.fromkeys(("line", "substitute"), _translated),
}
