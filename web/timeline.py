"""The log as the page lists it: the entries in force, and among them what was undone and what undid it."""

from collections.abc import Iterable

from keeperlog.domain.history_commands import REVISIONS
from keeperlog.projections.readers.moment import Moment, Tip
from keeperlog.projections.readers.reader import Reader
from keeperlog.projections.text.layout import Line
from keeperlog.projections.views.changes import changes_text, changes_view
from keeperlog.projections.views.entries import entry_text, entry_view
from keeperlog.projections.wording import Lang
from keeperlog.web.messages import Logged, Timeline

ROUNDS_SHOWN = 20  # unless more are asked for, so that a page opens as fast late in a campaign as early
_MOST_LINES = 24


def timeline(reader: Reader, tip: Tip, first: int | None, lang: Lang) -> Timeline:
    first = max(tip.round - ROUNDS_SHOWN, 0) if first is None else first
    return _listed(reader, tip, first, reader.timeline(tip, first), lang)


def round_alone(reader: Reader, number: int, lang: Lang) -> Timeline:
    return _listed(reader, reader.tip(), number, reader.round(number), lang)


def _listed(reader: Reader, tip: Tip, first: int, moments: Iterable[Moment], lang: Lang) -> Timeline:
    entries = [logged_of(reader, moment, lang) for moment in moments]
    return Timeline(first, max([tip.last, *(logged.entry for logged in entries)]), entries)


def logged_of(reader: Reader, moment: Moment, lang: Lang) -> Logged:
    view = entry_view(moment, lang)
    lines = entry_text(view, lang, awaited=False)[1:] if moment.action else _what_changed(reader, moment, lang)
    return Logged(
        name=f"{view.entry}.{view.revision}",
        entry=view.entry,
        revision=view.revision,
        round=view.round,
        command=view.command,
        lines=lines,
        undone=moment.status == "undone",
        history=not moment.action,
        ruling=view.ruling,
        secret=view.secret,
        invited=view.invited,
    )


def _what_changed(reader: Reader, moment: Moment, lang: Lang) -> list[Line]:
    if moment.verb not in REVISIONS or (changes := reader.changes(moment)) is None:
        return []
    return changes_text(changes_view(changes, moment.before, moment.after, lang), lang)[:_MOST_LINES]
