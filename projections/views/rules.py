"""The rules explained, from the text in `data/rules-*.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from keeperlog.domain.names import normalised, suggest
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rule_ids import RULE_IDS
from keeperlog.notation.spelling import narrow
from keeperlog.projections.text.layout import PAGE_WIDTH, Line, Span, indented, line, paragraphs, table, wrapped
from keeperlog.projections.wording import Lang, say

Origin = Literal["house", "base", "keeperlog", "keeper"]

_MEASURE = 78  # prose is no easier to read in longer lines
_INDENT = 2


class _Prose(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    reading: str = ""
    option: str = ""


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    origins: tuple[Origin, ...] = msgspec.field(name="from")
    en: _Prose
    ja: _Prose
    lines: tuple[str, ...] = ()


class _Book(Struct, frozen=True, forbid_unknown_fields=True):
    families: dict[str, dict[Lang, str]]
    rules: dict[str, _Written]


class RuleView(Struct, frozen=True):
    id: str
    title: str
    text: str
    lines: tuple[str, ...]
    reading: str  # what Keeperlog does where the house rules are unclear or silent
    option: str
    origins: tuple[Origin, ...]


class Family(Struct, frozen=True):
    id: str
    title: str
    rules: tuple[RuleView, ...]


class RulesView(Struct, frozen=True):
    asked: str | None  # a rule's id or a family's; None for them all
    families: tuple[Family, ...]


def rules_view(word: str | None, lang: Lang) -> RulesView:
    """Every rule, or the family or the rule that `word` names."""
    book = _book()
    asked = None if word is None else _id_of(word, book)
    families: dict[str, list[RuleView]] = {}
    for rule_id in RULE_IDS:
        family = rule_id.partition("-")[0]
        if asked in (None, family, rule_id):
            families.setdefault(family, []).append(_rule(rule_id, book.rules[rule_id], lang))
    return RulesView(asked, tuple(Family(id, book.families[id][lang], tuple(rules)) for id, rules in families.items()))


def rules_text(view: RulesView, lang: Lang, columns: int = PAGE_WIDTH) -> list[Line]:
    measure = min(columns - _INDENT, _MEASURE)
    if view.asked is None:
        return paragraphs(*map(_listed, view.families), wrapped("", say(lang, "rules.footer"), measure))
    (family,) = view.families
    heading = [_heading(family)] if view.asked == family.id else []
    return paragraphs(heading, *(_explained(rule, lang, measure) for rule in family.rules))


def notes(rule: RuleView, lang: Lang) -> dict[str, str]:
    """What follows a rule's explanation, by its label."""
    origins = say(lang, "rules.separator").join(say(lang, f"rules.origin.{origin}") for origin in rule.origins)
    labelled = {
        say(lang, "rules.reading"): rule.reading,
        say(lang, "rules.option"): rule.option,
        say(lang, "rules.origins"): origins,
    }
    return {label: text for label, text in labelled.items() if text}


@cache
def _book() -> _Book:
    whole = _Book({}, {})
    for file in (Path(__file__).parents[1] / "data").iterdir():
        if file.name.startswith("rules-") and file.name.endswith(".toml"):
            part = msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8")), _Book)
            whole.families.update(part.families)
            whole.rules.update(part.rules)
    return whole


def _id_of(word: str, book: _Book) -> str:
    """A family also goes by its title in either language, and a rule's hyphen may be left out."""
    by_title = {normalised(title): family for family, titles in book.families.items() for title in titles.values()}
    spelt = by_title.get(normalised(word)) or re.sub(r"(?<=[A-Z]) ?(?=[0-9])", "-", normalised(narrow(word)).upper())
    if spelt not in book.rules and spelt not in book.families:
        raise Invalid("name.unknown_rule", word=word, nearest=suggest(spelt, (*sorted(book.families), *RULE_IDS)))
    return spelt


def _rule(rule_id: str, written: _Written, lang: Lang) -> RuleView:
    prose = written.ja if lang == "ja" else written.en
    return RuleView(rule_id, prose.title, prose.text, written.lines, prose.reading, prose.option, written.origins)


def _heading(family: Family) -> Line:
    return line(family.id, "  ", family.title, style="heading")


def _listed(family: Family) -> list[Line]:
    return [_heading(family), *indented(table([(Span(rule.id, "strong"), rule.title) for rule in family.rules]))]


def _explained(rule: RuleView, lang: Lang, measure: int) -> list[Line]:
    examples = indented(line(each, style="strong") for each in rule.lines)
    labelled = [
        each for label, text in notes(rule, lang).items() for each in wrapped(Span(label + ": ", "dim"), text, measure)
    ]
    body = paragraphs(wrapped("", rule.text, measure), examples, labelled)
    return [line(rule.id, "  ", rule.title, style="heading"), *indented(body, _INDENT)]
