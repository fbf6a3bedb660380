"""Matching what was typed to what is known, whatever its case or width."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from keeperlog.domain import limits
from keeperlog.domain.refusal import Ambiguous, Invalid

_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@lru_cache(maxsize=4096)
def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def find(word: str, known: Collection[str]) -> str | None:
    """The known name that `word` is, or else the only one that it begins."""
    if word in known:
        return word
    folded = normalised(word)
    begun = [name for name in known if normalised(name).startswith(folded)] if folded else []
    for name in begun:
        if normalised(name) == folded:
            return name
    if len(begun) > 1:
        raise Ambiguous("name.ambiguous", word=word, choices=", ".join(begun[:12]))
    return begun[0] if begun else None


def match(word: str, known: Collection[str], unknown: str) -> str:
    """As `find`, but refuses for the reason `unknown` where nothing matches."""
    if (name := find(word, known)) is None:
        raise Invalid(unknown, word=word, nearest=suggest(word, known))
    return name


def suggest(word: str, known: Iterable[str]) -> str:
    """The known names nearest to a mistyped one, or the first few if none is near."""
    from difflib import get_close_matches  # only a refusal pays for this import

    by_folded = {normalised(name): name for name in known}
    cutoff = 0.6 if word.isascii() else 0.5  # one wrong kanji is half of most words
    near = get_close_matches(normalised(word[: limits.NAME_LENGTH]), by_folded, cutoff=cutoff) or list(by_folded)[:8]
    return ", ".join(by_folded[name] for name in near) or "-"


def checked_text(text: str) -> str:
    """Refuses what could drive a terminal, or could not be stored."""
    if len(text) > limits.TEXT_LENGTH:
        raise Invalid("name.too_long", limit=limits.TEXT_LENGTH)
    if not text.isprintable():
        for character in text:
            if unicodedata.category(character) in _UNPRINTABLE or character in _REORDERING:
                raise Invalid("name.control_character", code=f"U+{ord(character):04X}")
    return text


def checked_name(name: str) -> str:
    name = checked_text(name).strip()
    if len(name) > limits.NAME_LENGTH:
        raise Invalid("name.too_long", limit=limits.NAME_LENGTH)
    if not name or any(mark in normalised(name) for mark in ",=") or normalised(name).startswith("-"):
        raise Invalid("name.unusable", word=name)
    return name
