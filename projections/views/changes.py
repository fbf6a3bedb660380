"""What a history command changed, or would. In its text `-` marks what no longer happens, and `+` what now does."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from keeperlog.domain import events as e
from keeperlog.domain.history.entry import Changes, Entry, Replay, Verdict
from keeperlog.domain.model.levels import Level
from keeperlog.domain.model.state import State
from keeperlog.notation.lines import format_line
from keeperlog.projections.text.layout import Line, Span, Style, indented, line
from keeperlog.projections.text.narration import narrate
from keeperlog.projections.text.terms import typed_in
from keeperlog.projections.views.differences import Difference, differences, differences_text
from keeperlog.projections.views.entries import entry_heading
from keeperlog.projections.views.refusals import RefusalView, refusal_line, refusal_view
from keeperlog.projections.wording import Lang, say

# The reasons for a conflict that an answer, given with `--then`, would settle.
OPEN_HITS = ("history.unanswered", "history.needs_damage")

_MOST_LISTED = 12
_STYLES: dict[str, Style] = {"conflict": "bad", "moot": "warn", "unknown": "warn"}


class Version(Struct, frozen=True):
    """One revision of an entry."""

    entry: int
    revision: int
    round: int
    command: str
    events: tuple[e.Event, ...]


class CheckResult(Struct, frozen=True):
    target: int | None
    roll: int | None
    level: Level


class RollChange(Struct, frozen=True):
    who: str
    purpose: str
    before: CheckResult | None  # None if it was not rolled then
    after: CheckResult | None


class ReplayView(Struct, frozen=True):
    entry: int
    verdict: Verdict
    before: Version | None
    after: Version | None
    rolls: tuple[RollChange, ...]  # the checks that come out otherwise
    refusal: RefusalView | None  # why it is a conflict


class ChangesView(Struct, frozen=True):
    undone: tuple[Version, ...]
    redone: tuple[Version, ...]
    replays: tuple[ReplayView, ...]
    unused: tuple[str, ...]  # lines of `--then` that no hit needed
    differences: tuple[Difference, ...] | None  # None while the outcome is not known


def changes_view(changes: Changes, before: State, after: State | None, lang: Lang) -> ChangesView:
    """For the keeper alone: the players see only what stands. `after` is None for a conflict, which has no outcome."""
    return ChangesView(
        tuple(map(_version, changes.undone)),
        tuple(map(_version, changes.redone)),
        tuple(_replayed(replay, lang) for replay in changes.replays),
        tuple(format_line(command, brief=True) for command in changes.unused),
        differences(before, after, lang) if after and changes.known else None,
    )


def _version(entry: Entry) -> Version:
    return Version(entry.number, entry.revision, entry.round, format_line(entry.command, brief=True), entry.events)


def _replayed(replay: Replay, lang: Lang) -> ReplayView:
    old, new = (_version(entry) if entry else None for entry in (replay.old, replay.new))
    rolls = tuple(_roll_changes(old.events, new.events)) if old and new and replay.verdict != "same" else ()
    if replay.verdict == "unknown":
        rolls = tuple(roll for roll in rolls if roll.after)
    refusal = refusal_view(replay.refusal, lang) if replay.refusal else None
    return ReplayView(replay.number, replay.verdict, old, new, rolls, refusal)


def _roll_changes(old: Sequence[e.Event], new: Sequence[e.Event]) -> Iterator[RollChange]:
    was, now = _results(old), _results(new)
    for who, purpose in {**was, **now}:
        for before, after in zip_longest(was.get((who, purpose), ()), now.get((who, purpose), ())):
            if before != after:
                yield RollChange(who, purpose, before, after)


def _results(events: Sequence[e.Event]) -> dict[tuple[str, str], list[CheckResult]]:
    results: dict[tuple[str, str], list[CheckResult]] = {}
    for event in events:
        if isinstance(event, e.CheckMade):
            results.setdefault((event.who, event.purpose), []).append(
                CheckResult(event.target, event.roll, event.level)
            )
    return results


def changes_text(view: ChangesView, lang: Lang) -> list[Line]:
    lines = [*_listed(view.undone, "change.undone", lang), *_listed(view.redone, "change.redone", lang)]
    waiting = [replay for replay in view.replays if replay.verdict == "unknown" and not _has_begun(replay)]
    telling = [replay for replay in view.replays if not _reads_the_same(replay, lang)]
    for replay in telling:
        if replay.verdict != "unknown" or _has_begun(replay):
            lines += _replay_text(replay, lang)
    if same := len(view.replays) - len(telling):
        lines.append(line(say(lang, "change.same", count=same), style="dim"))
    if waiting:
        lines.append(line(say(lang, "change.not_yet_known", count=len(waiting), first=waiting[0].entry), style="warn"))
    lines += [line(say(lang, "change.unused", line=typed_in(lang, unused)), style="warn") for unused in view.unused]
    if view.differences:
        lines += [line(say(lang, "change.outcome"), style="heading"), *differences_text(view.differences, lang)]
    elif view.differences is not None and view.replays:
        lines += differences_text((), lang)
    return indented(lines)


def _reads_the_same(replay: ReplayView, lang: Lang) -> bool:
    """A change in bookkeeping alone, or in what the viewer may not see, is none to tell."""
    old, new = replay.before, replay.after
    if replay.verdict == "changed" and old and new:
        return old.command == new.command and narrate(old.events, lang) == narrate(new.events, lang)
    return replay.verdict == "same"


def _has_begun(replay: ReplayView) -> bool:
    return bool(replay.after and replay.after.events)


def _listed(versions: Sequence[Version], key: str, lang: Lang) -> list[Line]:
    lines = [line(say(lang, key), " ", _heading(version, lang)) for version in versions[:_MOST_LISTED]]
    if len(versions) > _MOST_LISTED:
        lines.append(line(say(lang, "change.and_more", count=len(versions) - _MOST_LISTED), style="dim"))
    return lines


def _heading(version: Version, lang: Lang) -> Line:
    return entry_heading(version.entry, version.revision, typed_in(lang, version.command))


def _replay_text(replay: ReplayView, lang: Lang) -> list[Line]:
    shown = replay.after or replay.before
    assert shown
    verdict = Span(say(lang, f"change.verdict.{replay.verdict}"), _STYLES.get(replay.verdict, "strong"))
    was = [each.text for each in narrate(replay.before.events, lang)] if replay.before else []
    now = [each.text for each in narrate(replay.after.events, lang)] if replay.after else []
    told = [line(f"- {text}", style="dim") for text in was if text not in now]
    told += [line(f"+ {text}") for text in now if text not in was]
    if replay.refusal:
        told.append(refusal_line(replay.refusal, "! "))
    return [line(verdict, " ", _heading(shown, lang)), *indented(told)]
