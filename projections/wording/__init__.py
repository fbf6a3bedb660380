"""The catalogue of wording. The key `area.name` is the entry `name` of `phrases/area.py`.

A refusal's reason is such a key, and its hint is `area.name.hint`. Areas load on first use, to keep start-up short.
"""

from functools import cache
from importlib import import_module
from typing import Literal

Lang = Literal["en", "ja"]
Phrases = dict[str, tuple[str, str]]


@cache
def area(name: str) -> Phrases:
    phrases: Phrases = import_module(f"{__name__}.phrases.{name}").PHRASES
    return phrases


def has_phrase(key: str) -> bool:
    area_name, _, name = key.partition(".")
    return name in area(area_name)


def say(lang: Lang, key: str, /, **facts: object) -> str:
    area_name, _, name = key.partition(".")
    english, japanese = area(area_name)[name]
    return (japanese if lang == "ja" else english).format_map(facts)
