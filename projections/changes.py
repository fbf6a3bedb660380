"""What a history command changed, or would change."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain import events as e
from keeperlog.domain.levels import Level
from keeperlog.domain.state import State
from keeperlog.notation.lines import format_line
from keeperlog.projections.differences import Difference, differences
from keeperlog.projections.players.entries import public_entry
from keeperlog.projections.players.events import Told, VeiledCheck
from keeperlog.projections.players.sight import Sight
from keeperlog.projections.refusals import RefusalView, refusal_view
from keeperlog.projections.viewer import Viewer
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
    events: tuple[Told, ...]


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


def changes_view(changes: Changes, before: State, after: State | None, viewer: Viewer, lang: Lang) -> ChangesView:
    """`after` is None for a conflict, which has no outcome."""
    sight = None if viewer == "keeper" else _sight_throughout(changes, before, after or before)
    replays = (_replayed(replay, sight, viewer, lang) for replay in changes.replays)
    return ChangesView(
        _versions(changes.undone, sight),
        _versions(changes.redone, sight),
        tuple(replay for replay in replays if replay.before or replay.after),
        () if sight else tuple(format_line(command, brief=True) for command in changes.unused),
        differences(before, after, viewer, lang) if after and changes.known else None,
    )


def _sight_throughout(changes: Changes, before: State, after: State) -> Sight:
    """The players are told only what they may know on both lines of history."""
    entries = [*changes.undone, *changes.redone, *(each for r in changes.replays for each in (r.old, r.new) if each)]
    joined = [event.combatant for entry in entries for event in entry.events if isinstance(event, e.CombatantJoined)]
    sight = Sight.of([*before.combatants.values(), *after.combatants.values(), *joined])
    begun = (event for entry in entries for event in entry.events if isinstance(event, e.EffectBegan))
    return replace(
        sight, secrets=sight.secrets | {(each.who, each.effect.title) for each in begun if each.effect.secret}
    )


def _versions(entries: Iterable[Entry], sight: Sight | None) -> tuple[Version, ...]:
    return tuple(version for entry in entries if (version := _version(entry, sight)))


def _version(entry: Entry | None, sight: Sight | None) -> Version | None:
    if entry is None:
        return None
    if sight is None:
        return Version(entry.number, entry.revision, entry.round, format_line(entry.command, brief=True), entry.events)
    public = public_entry(entry.command, entry.events, sight)
    return Version(entry.number, entry.revision, entry.round, *public) if public else None


def _replayed(replay: Replay, sight: Sight | None, viewer: Viewer, lang: Lang) -> Replayed:
    old, new = _version(replay.old, sight), _version(replay.new, sight)
    compared = old and new and replay.verdict != "same"
    rolls = tuple(_roll_changes(old.events, new.events)) if compared and old and new else ()
    if replay.verdict == "unknown":
        rolls = tuple(roll for roll in rolls if roll.after)
    refusal = refusal_view(replay.refusal, lang, viewer) if replay.refusal else None
    return Replayed(replay.number, replay.verdict, old, new, rolls, refusal)


def _roll_changes(old: Sequence[Told], new: Sequence[Told]) -> Iterator[RollChange]:
    was, now = _results(old), _results(new)
    for who, purpose in {**was, **now}:
        for before, after in zip_longest(was.get((who, purpose), ()), now.get((who, purpose), ())):
            if before != after:
                yield RollChange(who, purpose, before, after)


def _results(events: Sequence[Told]) -> dict[tuple[str, str], list[Result]]:
    results: dict[tuple[str, str], list[Result]] = {}
    for event in events:
        if isinstance(event, e.CheckMade | VeiledCheck):
            results.setdefault((event.who, event.purpose), []).append(Result(event.target, event.roll, event.level))
    return results
