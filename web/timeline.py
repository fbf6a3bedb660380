"""The log as the page lists it: the entries in force, and among them what was undone and what undid it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from msgspec import Struct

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


class Tip(Struct, frozen=True):
    """Where a combat stood at one instant, whatever is written while its log is read."""

    version: int
    last: int
    head: int
    round: int

    @classmethod
    def of(cls, combat: Combat) -> "Tip":
        while True:
            tip = cls(combat.version, combat.last_entry, combat.head, combat.state.round)
            if combat.version == tip.version:
                return tip


def timeline(combat: Combat, tip: Tip, first: int | None, viewer: Viewer, lang: Lang) -> Timeline:
    first = max(tip.round - ROUNDS_SHOWN, 0) if first is None else first
    return _listed(first, tip, (logged for _, logged in told_from(combat, tip, first, viewer, lang)), viewer)


def round_alone(combat: Combat, number: int, viewer: Viewer, lang: Lang) -> Timeline:
    told = (logged_of(combat, played, viewer, lang) for played in combat.replay(combat.round(number)))
    return _listed(number, Tip.of(combat), filter(None, told), viewer)


def _listed(first: int, tip: Tip, told: Iterable[Logged], viewer: Viewer) -> Timeline:
    entries = list(told)
    return Timeline(first, tip.last if viewer == "keeper" else newest_of(entries), entries)


def newest_of(entries: Iterable[Logged]) -> int:
    """The players are not told the number of an entry that they may not see."""
    return max((logged.entry for logged in entries), default=0)


def told_from(combat: Combat, tip: Tip, first: int, viewer: Viewer, lang: Lang) -> Iterator[tuple[Played, Logged]]:
    base = combat.round(first)[0].parent
    numbers = [entry.number for entry in combat.line(tip.head, base)]
    standing = set(numbers)
    asides = _asides(combat, news(combat, base, tip.version), standing, viewer)
    for played in combat.replay(_merged(combat.line(tip.head, base), numbers, asides)):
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
    return changes_text(changes_view(changes, played.before, played.state, lang), lang)[:_MOST_LINES]


def _asides(combat: Combat, written: Iterable[Entry], standing: set[int], viewer: Viewer) -> deque[Entry]:
    """History's own entries, and for the keeper the latest revision of each entry that is not in force."""
    found: dict[int, Entry] = {}
    for entry in written:
        if entry.number not in standing and (not entry.depth or viewer == "keeper"):
            found[entry.number] = entry
            if len(found) > _MOST_ASIDES:
                del found[next(iter(found))]
    # One whose later revision was taken back may yet stand in an earlier round.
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
