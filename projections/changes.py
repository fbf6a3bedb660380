"""What a history command changed, or would change."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from keeperlog.domain import events as e
from keeperlog.domain.levels import Level
from keeperlog.domain.state import State
from keeperlog.notation.lines import format_line
from keeperlog.projections.differences import Difference, differences
from keeperlog.projections.refusals import RefusalView, refusal_view
from keeperlog.projections.wording import Lang
from keeperlog.store.entry import Changes, Entry, Replay, Verdict

# The reasons for a conflict that an answer, given with `--then`, would settle.
OPEN_HITS = ("history.unanswered", "history.needs_damage")


class Version(Struct, frozen=True):
    """One revision of an entry."""

    entry: int
    revision: int
    round: int
    command: str
    events: tuple[e.Event, ...]


class Result(Struct, frozen=True):
    target: int | None
    roll: int | None
    level: Level


class RollChange(Struct, frozen=True):
    who: str
    purpose: str
    before: Result | None  # None if it was not rolled then
    after: Result | None


class Replayed(Struct, frozen=True):
    entry: int
    verdict: Verdict
    before: Version | None
    after: Version | None
    rolls: tuple[RollChange, ...]  # the checks that come out otherwise
    refusal: RefusalView | None  # why it is a conflict


class ChangesView(Struct, frozen=True):
    undone: tuple[Version, ...]
    redone: tuple[Version, ...]
    replays: tuple[Replayed, ...]
    unused: tuple[str, ...]  # lines of `--then` that no hit needed
    differences: tuple[Difference, ...] | None  # None while the outcome is not known


def changes_view(changes: Changes, before: State, after: State | None, lang: Lang) -> ChangesView:
    """For the keeper alone: the players see only what stands. `after` is None for a conflict, which has no outcome."""
    return ChangesView(
        tuple(map(_version, changes.undone)),
        tuple(map(_version, changes.redone)),
        tuple(_replayed(replay, lang) for replay in changes.replays),
        tuple(format_line(command, brief=True) for command in changes.unused),
        differences(before, after, "keeper", lang) if after and changes.known else None,
    )


def _version(entry: Entry) -> Version:
    return Version(entry.number, entry.revision, entry.round, format_line(entry.command, brief=True), entry.events)


def _replayed(replay: Replay, lang: Lang) -> Replayed:
    old, new = (_version(entry) if entry else None for entry in (replay.old, replay.new))
    rolls = tuple(_roll_changes(old.events, new.events)) if old and new and replay.verdict != "same" else ()
    if replay.verdict == "unknown":
        rolls = tuple(roll for roll in rolls if roll.after)
    refusal = refusal_view(replay.refusal, lang, "keeper") if replay.refusal else None
    return Replayed(replay.number, replay.verdict, old, new, rolls, refusal)


def _roll_changes(old: Sequence[e.Event], new: Sequence[e.Event]) -> Iterator[RollChange]:
    was, now = _results(old), _results(new)
    for who, purpose in {**was, **now}:
        for before, after in zip_longest(was.get((who, purpose), ()), now.get((who, purpose), ())):
            if before != after:
                yield RollChange(who, purpose, before, after)


def _results(events: Sequence[e.Event]) -> dict[tuple[str, str], list[Result]]:
    results: dict[tuple[str, str], list[Result]] = {}
    for event in events:
        if isinstance(event, e.CheckMade):
            results.setdefault((event.who, event.purpose), []).append(Result(event.target, event.roll, event.level))
    return results
