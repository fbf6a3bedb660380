"""What the keeper's page lists beside its offers: the catalogue, and the open calls."""

from collections.abc import Iterable
from typing import Literal, get_args, get_origin, get_type_hints

from msgspec.structs import replace

from keeperlog.domain.model.grid import Terrain
from keeperlog.domain.model.rulebook import Options, Rulebook, option_text
from keeperlog.domain.model.state import State
from keeperlog.domain.model.switches import SINGLE_RULES, WHOLE_FAMILIES
from keeperlog.notation.japanese import value_in_japanese
from keeperlog.notation.vocabulary import Kind
from keeperlog.projections.text.descriptions import keys_text
from keeperlog.projections.text.terms import term
from keeperlog.projections.views.calls import open_calls
from keeperlog.projections.views.catalogue import Listed, catalogue_of
from keeperlog.projections.wording import Lang, say
from keeperlog.web.messages import Choice, Offers

_OPTION_TYPES = get_type_hints(Options)


def with_stock(offers: Offers, state: State, lang: Lang) -> Offers:
    book = state.book
    creatures, options = catalogue_of(book, "creatures", lang).creatures, catalogue_of(book, "options", lang).options
    items = [*(name for name, each in book.weapons.items() if not each.natural), *book.gear]
    return replace(
        offers,
        calls=open_calls(state, lang),
        creatures=[_creature(each, lang) for each in creatures or ()],
        items=_choices("item", items, lang),
        terrain=_choices("word", [*get_args(Terrain), "clear"], lang),
        skills=_choices("skill", sorted(book.skills, key=lambda skill: skill != "throw"), lang),
        tables=[Choice(name, name) for name in book.tables],
        options=[_option(each, book, lang) for each in options or ()] + _switches(book, lang),
    )


def _choices(kind: Kind, names: Iterable[str], lang: Lang) -> list[Choice]:
    return [Choice(name, term(lang, kind, name)) for name in names]


def _creature(creature: Listed, lang: Lang) -> Choice:
    remark = say(lang, "catalogue.own_numbers") if creature.own_numbers else ""
    return Choice(creature.name, creature.label, f"{keys_text(creature.keys, lang)} {remark}".strip())


def _option(option: Listed, book: Rulebook, lang: Lang) -> Choice:
    values = [option.keys[option.name], *_values(option.name, book)]
    present, *allowed = [value_in_japanese(option.name, each) for each in values] if lang == "ja" else values
    return Choice(option.name, option.label, present, tuple(allowed))


def _switches(book: Rulebook, lang: Lang) -> list[Choice]:
    """Gives the keys that switch one rule, and leave the others as they are."""
    off = book.options.off
    others = tuple(rule for rule in (*WHOLE_FAMILIES, *SINGLE_RULES) if not book.options.is_off(rule))
    about = say(lang, "web.off_now", rules=", ".join(off) or "-")
    return [Choice(key, term(lang, "key", key), about, rules) for key, rules in (("also-off", others), ("on", off))]


def _values(option: str, book: Rulebook) -> tuple[str, ...]:
    """Lists what an option may be set to, where that is one of a few words."""
    kind = _OPTION_TYPES.get(option.replace("-", "_"))
    if kind is bool:
        return option_text(True), option_text(False)
    if option.endswith("-table"):
        return tuple(book.tables)
    return get_args(kind) if get_origin(kind) is Literal else ()
