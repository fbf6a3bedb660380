"""`log`: the tables say which entries may match, and each is then judged by what the viewer sees of it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from keeperlog.domain.events import CombatantJoined
from keeperlog.domain.history_commands import HISTORY_COMMANDS, Revision
from keeperlog.domain.names import find, match, suggest
from keeperlog.domain.refusal import Invalid
from keeperlog.notation import spelling
from keeperlog.notation.queries import Log
from keeperlog.projections.entry_text import entry_heading
from keeperlog.projections.ledger.listing import Found, Listed, Status, found_among, in_force, listing_text
from keeperlog.projections.ledger.subjects import KINDS, kinds_of, named_by, named_in
from keeperlog.projections.players.sight import is_known, visible_names
from keeperlog.projections.terms import typed_in
from keeperlog.projections.text import Line, Part, Span, line, table
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang, has_phrase, say
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Entry
from keeperlog.store.store import Store

_ROUNDS = re.compile(r"([0-9]{1,9})?([-~〜])?([0-9]{1,9})?")
_EVERY_ROUND = range(10**9)


class Filters(Struct, frozen=True):
    names: frozenset[str]  # all of them take part
    kind: str | None
    rounds: range
    rulings: bool
    everything: bool  # what is not in force, too


class HitPoints(Struct, frozen=True):
    entry: int
    round: int
    change: int | None  # None when they first appear
    hp: int
    max_hp: int


class LogView(Struct, frozen=True, omit_defaults=True):
    entries: tuple[Listed, ...]
    followed: str | None = None
    hp: tuple[HitPoints, ...] | None = None  # theirs, after each of the entries


def log_view(store: Store, combat: Combat, query: Log, viewer: Viewer, lang: Lang) -> LogView:
    words = (query.who, query.hp)
    who, followed = (None if word is None else _name(combat, word, viewer, ever=query.all) for word in words)
    kind = None if query.kind is None else _kind(query.kind)
    rounds = _EVERY_ROUND if query.rounds is None else _rounds(query.rounds)
    names = frozenset(name for name in (who, followed) if name)
    filters = Filters(names, kind, rounds, query.rulings, query.all or kind in HISTORY_COMMANDS)
    seen = found_among(combat, _candidates(store, combat, filters), viewer, lang)
    found = (each for each in seen if _passes(each, filters, viewer))
    if followed is None:
        return LogView(tuple(each.view for each in found))
    if viewer == "players" and not is_known(combat.state.combatants[followed]):
        raise Invalid("ledger.hp_unknown", who=followed)
    trail = [(each.view, points) for each in found if (points := _hit_points(each, followed, viewer))]
    return LogView(tuple(view for view, _ in trail), followed, tuple(points for _, points in trail))


def log_text(view: LogView, lang: Lang) -> list[Line]:
    if not view.entries:
        return [line(say(lang, "ledger.nothing"), style="dim")]
    if view.hp is None:
        return listing_text(view.entries, lang)
    head = [say(lang, f"ledger.column.{column}") for column in ("round", "change", "hp", "entry")]
    rows = [_hp_row(entry, points, lang) for entry, points in zip(view.entries, view.hp, strict=True)]
    title = line(say(lang, "ledger.hp_of", who=view.followed), style="heading")
    return [title, *table(rows, head=head, right={0, 1, 2})]


def _name(combat: Combat, word: str, viewer: Viewer, *, ever: bool) -> str:
    """With `ever`, the keeper may also name one whose joining was undone."""
    names = visible_names(combat.state, viewer)
    if ever and viewer == "keeper" and find(word, names) is None:
        events = (event for entry in combat.appended() for event in entry.events)
        names = sorted({event.who for event in events if isinstance(event, CombatantJoined)})
    return match(word, names, "name.unknown_combatant")


def _kind(word: str) -> str:
    if (kind := spelling.among(word, KINDS)) in KINDS:
        return kind
    in_japanese = {say("ja", f"level.{kind}"): kind for kind in KINDS if has_phrase(f"level.{kind}")}
    if word in in_japanese:
        return in_japanese[word]
    raise Invalid("ledger.unknown_kind", word=word, nearest=suggest(word, KINDS))


def _rounds(word: str) -> range:
    found = _ROUNDS.fullmatch(spelling.narrow(word).strip())
    first, dash, last = found.groups() if found else (None, None, None)
    rounds = range(int(first or 0), int((last if dash else first) or _EVERY_ROUND[-1]) + 1)
    if not (first or last) or (last and not dash) or not rounds:
        raise Invalid("ledger.bad_rounds", word=word)
    return rounds


def _candidates(store: Store, combat: Combat, filters: Filters) -> Iterator[tuple[Entry, Status]]:
    if filters.names or filters.kind or filters.rulings or filters.everything:
        from keeperlog.projections.ledger.index import entries_like

        return entries_like(store, combat, filters)
    if filters.rounds == _EVERY_ROUND:
        return in_force(combat.line())
    played = range(filters.rounds.start, min(filters.rounds.stop, combat.state.round + 1))
    return in_force(entry for number in played for entry in combat.round(number))


def _passes(found: Found, filters: Filters, viewer: Viewer) -> bool:
    command, view = found.played.entry.command, found.view
    return (
        (not filters.rulings or view.ruling or isinstance(command, Revision))
        and (filters.kind is None or filters.kind in kinds_of(command, view.events))
        and (not filters.names or filters.names <= _involved(found, viewer))
    )


def _involved(found: Found, viewer: Viewer) -> set[str]:
    typed = named_by(found.played.entry.command)
    if viewer == "players":
        typed = {name for name in visible_names(found.played.state, viewer) if name in found.view.command} & typed
    return typed | named_in(found.view.events)


def _hit_points(found: Found, name: str, viewer: Viewer) -> HitPoints | None:
    """None if the entry leaves them as they were, as far as the viewer knows."""
    was, now = (state.combatants.get(name) for state in (found.played.before, found.played.state))
    if viewer == "players":
        was, now = (who if who and is_known(who) else None for who in (was, now))
    if now is None or (was and (was.hp, was.sheet.max_hp) == (now.hp, now.sheet.max_hp)):
        return None
    return HitPoints(found.view.entry, found.view.round, now.hp - was.hp if was else None, now.hp, now.sheet.max_hp)


def _hp_row(entry: Listed, points: HitPoints, lang: Lang) -> list[Part]:
    change = Span(f"{points.change:+}", "good" if points.change > 0 else "bad") if points.change else ""
    mark = "" if entry.status == "in-force" else f"  {say(lang, f'ledger.status.{entry.status}')}"
    cause = line(entry_heading(entry.entry, entry.revision, typed_in(lang, entry.command)), Span(mark, "warn"))
    return [str(points.round or "-"), change, f"{points.hp}/{points.max_hp}", cause]
