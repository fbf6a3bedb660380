"""What has since become of each entry, as the history entries after it tell."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from keeperlog.domain.history.entry import Changes, Entry, Replay
from keeperlog.domain.history_commands import Amend, Insert, Overturn, Revision, Rewind
from keeperlog.store.reading import Reading

Fate = Literal["undone", "overturned", "settled", "amended", "inserted", "dropped", "lapsed", "moot"]

_BY_VERDICT: dict[str, Fate] = {"conflict": "dropped", "lapsed": "lapsed", "moot": "moot"}


class Fates(Struct, frozen=True):
    """Each is by an entry's number."""

    revised: dict[int, Fate] = {}  # of those that a revision in force changed, and kept
    left_out: dict[int, Fate] = {}  # of those that it did not keep
    taken_back: frozenset[int] = frozenset()  # the rewinds and revisions that no longer stand
    last_stood: dict[int, Entry | None] = {}  # of those that revisions wrote; None if it was only ever supposed

    def of(self, number: int, *, undone: bool) -> Fate | None:
        if undone or number in self.taken_back:
            return self.left_out.get(number, "undone")
        return self.revised.get(number)


def fates_of(combat: Reading, written: Iterable[Entry]) -> Fates:
    """Follows the history entries among some that were written in turn."""
    done: dict[int, tuple[Entry, Changes]] = {}  # rewinds and revisions
    undone: set[int] = set()
    last_stood: dict[int, Entry | None] = {}
    for entry in written:
        if (changes := combat.changes(entry)) is None:
            continue
        if isinstance(entry.command, Revision | Rewind):
            done[entry.number] = entry, changes
        back = [] if isinstance(entry.command, Rewind) else [each for each in changes.undone if each.number in done]
        for step in back:
            undone.add(step.number)
            last_stood |= {each.number: each.old for each in done[step.number][1].replays if each.old}
        for step in (each for each in (entry, *changes.redone) if each.number in done):
            undone.discard(step.number)
            replays = done[step.number][1].replays
            last_stood |= {each.number: each.old for each in replays}
            last_stood |= {each.number: each.new for each in taking_effect(step, replays) if each.new}
    standing = _not_rewound([pair for number, pair in done.items() if number not in undone])
    fates = Fates({}, {}, frozenset(done) - {entry.number for entry, _ in standing}, last_stood)
    for entry, changes in standing:
        _mark(entry, changes, fates)
    return fates


def taking_effect(revision: Entry, replays: tuple[Replay, ...]) -> tuple[Replay, ...]:
    """Leaves out the past that `--from-now` only supposed. Its rulings follow on from what was then the head."""
    if not (isinstance(revision.command, Overturn) and revision.command.from_now):
        return replays
    starts = (at for at, each in enumerate(replays) if each.new and each.new.parent == revision.parent)
    return replays[next(starts, len(replays)) :]


def _not_rewound(done: list[tuple[Entry, Changes]]) -> list[tuple[Entry, Changes]]:
    standing: list[tuple[Entry, Changes]] = []
    for entry, changes in done:
        if changes.undone:
            standing = [(each, its) for each, its in standing if not _is_among(each, its, changes.undone)]
        standing.append((entry, changes))
    return standing


def _is_among(revision: Entry, changes: Changes, rewound: tuple[Entry, ...]) -> bool:
    """Says whether a rewind went back past the place where a revision begins."""
    for first in taking_effect(revision, changes.replays)[:1]:
        if first.new:
            return any(each.number == first.number for each in rewound)
        return first.old is not None and rewound[-1].depth <= first.old.depth
    return False


def _mark(entry: Entry, changes: Changes, fates: Fates) -> None:
    command, replays = entry.command, taking_effect(entry, changes.replays)
    for replay in replays:
        if not replay.new:
            fates.left_out[replay.number] = _BY_VERDICT.get(replay.verdict, "overturned")
        elif _BY_VERDICT.get(replay.verdict) == "lapsed":
            fates.revised[replay.number] = "lapsed"
    if isinstance(command, Overturn):
        fates.revised[int(command.entry)] = "settled" if command.from_now else "overturned"
    elif isinstance(command, Amend):
        fates.revised[int(command.entry)] = "amended"
    elif isinstance(command, Insert):
        fates.revised[replays[0].number] = "inserted"
