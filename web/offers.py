"""`options`, labelled for buttons."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from keeperlog.domain.analysis.options import Option
from keeperlog.domain.analysis.preview import preview
from keeperlog.domain.commands import Attack, Command, Counter, Cover, Delay, Next, Response, Start
from keeperlog.domain.model.grid import Square, Terrain
from keeperlog.domain.model.state import State
from keeperlog.domain.names import match
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.rules.movement.paths import within_reach
from keeperlog.domain.rules.movement.walking import move_left
from keeperlog.domain.words import words_of
from keeperlog.notation.lines import format_line
from keeperlog.notation.vocabulary import Kind
from keeperlog.projections.text.terms import is_worded, term
from keeperlog.projections.views.options import option_view
from keeperlog.projections.views.previews import chance_views
from keeperlog.projections.views.refusals import refusal_view
from keeperlog.projections.wording import Lang, say
from keeperlog.web.messages import Choice, ForActor, Offer, Offers

_UNLABELLED = ("by", "target")  # the page shows these itself
_VOCABULARIES: dict[str, Kind] = {"item": "item", "means": "item", "skill": "skill"}
_AS_TYPED = ("name", "names", "square", "spell")


def offers_of(options: Iterable[Option], state: State, last: int, asked: ForActor, lang: Lang) -> Offers:
    """With `mod`, the chances are those under such a ruling. The lines are left without it."""
    book = state.book
    offers = (_offer(each, state, asked, lang) for option in options for each in _variants(option, state))
    return Offers(
        last,
        list({offer.line: offer for offer in offers}.values()),
        _reach(state, asked.who) if asked.who else [],
        _choices("creature", book.creatures, lang),
        _choices("item", [*(name for name, each in book.weapons.items() if not each.natural), *book.gear], lang),
        _choices("word", [*get_args(Terrain), "clear"], lang),
    )


def _reach(state: State, name: str) -> list[Square]:
    who = state.combatants[match(name, state.combatants, "name.unknown_combatant")]
    return list(dict(within_reach(state, who, move_left(state, who))))[1:] if who.at and who.active else []


def _choices(kind: Kind, names: Iterable[str], lang: Lang) -> list[Choice]:
    return [Choice(name, term(lang, kind, name)) for name in names]


def _variants(option: Option, state: State) -> Iterator[Option]:
    """A delay may also end after anyone who is still to act."""
    yield option
    if isinstance(delay := option.command, Delay):
        for name in state.order[:-1]:
            with suppress(Refusal):
                if state.combatants[name].active:
                    yield Option(preview(state, replace(delay, after=name)))


def _offer(offered: Option, state: State, asked: ForActor, lang: Lang) -> Offer:
    command, option, barred = offered.command, option_view(offered, state, lang), None
    if asked.origin and isinstance(command, Attack):
        stays = asked.origin == state.combatants[command.by or ""].at
        command = replace(command, origin=None if stays else asked.origin)
    if option.checks and (asked.mod or command != offered.command):
        option = replace(option, command=format_line(command))
        try:
            ruled = preview(state, replace(command, mod=asked.mod))
            option = replace(option, checks=chance_views(ruled, lang), odds=ruled.odds, fire=ruled.fire)
        except Refusal as refusal:
            option, barred = replace(option, checks=(), odds=None, fire=None), refusal_view(refusal, lang).message
    return Offer(
        line=option.command,
        verb=option.verb,
        action=term(lang, "command", option.verb).replace("-", " ").capitalize(),
        detail=say(lang, "web.between_details").join(_details(command, lang)),
        who=option.who,
        target=option.target,
        origin=getattr(command, "origin", None),
        squares=option.squares,
        checks=option.checks,
        odds=option.odds,
        fire=option.fire,
        pressing=_is_pressing(command, state),
        barred=barred,
    )


def _details(command: Command, lang: Lang) -> Iterator[str]:
    for word in words_of(type(command)):
        value, key = getattr(command, word.field), f"web.detail.{word.field}"
        is_actor = word.field == "names" and command.by is None
        if not value or is_actor or word.field in _UNLABELLED or (word.field, value) == ("shots", 1):
            continue
        if is_worded(key):
            yield say(lang, key, value=value)
            continue
        for each in value if word.many else [value]:
            if isinstance(each, str):
                yield each if word.kind in _AS_TYPED else term(lang, _VOCABULARIES.get(word.kind, "word"), each)


def _is_pressing(command: Command, state: State) -> bool:
    if isinstance(command, Next | Cover):
        return bool(state.pending) if isinstance(command, Cover) else not state.turn
    return isinstance(command, Response | Counter | Start)
