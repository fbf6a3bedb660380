"""The log as the page lists it: the entries in force, and among them what was undone and what undid it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from keeperlog.domain.history_commands import Revision
from keeperlog.projections.changes import changes_view
from keeperlog.projections.changes_text import changes_text
from keeperlog.projections.entries import entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.text import Line
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Entry, Played
from keeperlog.web.messages import Logged, Timeline

ROUNDS_SHOWN = 20  # unless more are asked for, so that a page opens as fast late in a campaign as early
_MOST_ASIDES = 500
_MOST_LINES = 24


def timeline(combat: Combat, viewer: Viewer, lang: Lang, first: int | None, last: int | None = None) -> Timeline:
    """From the start of round `first` up to round `last`, or to now."""
    while True:
        version, newest, now = combat.version, combat.last_entry, combat.state.round
        start = max(now - ROUNDS_SHOWN, 0) if first is None else first
        told = (logged for _, logged in told_from(combat, start, viewer, lang, last))
        entries = [logged for logged in told if last is None or start <= logged.round <= last]
        if combat.version == version:  # or else a writer came between these reads
            return Timeline(start, newest if viewer == "keeper" else newest_of(entries, 0), entries)


def newest_of(entries: Iterable[Logged], otherwise: int) -> int:
    """The players are not told the number of an entry that they may not see."""
    return max((logged.entry for logged in entries), default=otherwise)


def told_from(
    combat: Combat, first: int, viewer: Viewer, lang: Lang, last: int | None = None
) -> Iterator[tuple[Played, Logged]]:
    base = combat.round(first)[0].parent
    head = combat.head if last is None else combat.round(last)[-1].node
    numbers = [entry.number for entry in combat.line(head, base)]
    standing = set(numbers)
    asides = _asides(combat, base, standing, viewer) if last is None else deque()
    for played in combat.replay(_merged(combat.line(head, base), numbers, asides)):
        undone = bool(played.entry.depth) and played.entry.number not in standing
        if logged := logged_of(combat, played, viewer, lang, undone=undone):
            yield played, logged


def news(combat: Combat, after: int, until: int) -> Iterator[Entry]:
    """What was written between two versions."""
    return takewhile(lambda entry: entry.node <= until, combat.appended(after))


def logged_of(combat: Combat, played: Played, viewer: Viewer, lang: Lang, *, undone: bool = False) -> Logged | None:
    entry = played.entry
    view = entry_view(entry, played.before, played.state, viewer, lang)
    if view is None:
        return None
    lines = entry_text(view, lang, awaited=False)[1:] if entry.depth else _what_changed(combat, played, viewer, lang)
    return Logged(
        name=f"{view.entry}.{view.revision}",
        entry=view.entry,
        revision=view.revision,
        round=view.round,
        command=view.command,
        lines=lines,
        undone=undone,
        history=not entry.depth,
        ruling=view.ruling,
        secret=view.secret,
        invited=view.invited,
    )


def _what_changed(combat: Combat, played: Played, viewer: Viewer, lang: Lang) -> list[Line]:
    # The players may look back only at what stands, and what was taken back may have been a slip.
    if viewer == "players" or not isinstance(played.entry.command, Revision):
        return []
    changes = combat.changes(played.entry)
    assert changes
    return changes_text(changes_view(changes, played.before, played.state, viewer, lang), lang)[:_MOST_LINES]


def _asides(combat: Combat, base: int, standing: set[int], viewer: Viewer) -> deque[Entry]:
    """History's own entries, and for the keeper the latest revision of each entry that is not in force."""
    found: dict[int, Entry] = {}
    for entry in combat.appended(base):
        if entry.number not in standing and (not entry.depth or viewer == "keeper"):
            found[entry.number] = entry
            if len(found) > _MOST_ASIDES:
                del found[next(iter(found))]
    # One that was played again since `base` may yet stand before it.
    fallen = (entry for entry in found.values() if not (entry.depth and combat.in_force(combat.entry(entry.number))))
    return deque(sorted(fallen, key=lambda entry: entry.number))


def _merged(line: Iterable[Entry], numbers: list[int], asides: deque[Entry]) -> Iterator[Entry]:
    """An inserted line has a late number, so an aside goes before the point from which all numbers are later."""
    lowest_to_come = list(accumulate(reversed(numbers), min))[::-1]
    for entry, lowest in zip(line, lowest_to_come, strict=True):
        while asides and asides[0].number < lowest:
            yield asides.popleft()
        yield entry
    yield from asides
