"""What a history command changed, as text. `-` marks what no longer happens, and `+` what now does."""

from collections.abc import Sequence

from keeperlog.projections.changes import ChangesView, Replayed, Version
from keeperlog.projections.differences import differences_text
from keeperlog.projections.entry_text import entry_heading
from keeperlog.projections.narration import narrate
from keeperlog.projections.refusals import refusal_line
from keeperlog.projections.terms import typed_in
from keeperlog.projections.text import Line, Span, Style, indented, line
from keeperlog.projections.wording import Lang, say

_MOST_LISTED = 12
_STYLES: dict[str, Style] = {"conflict": "bad", "moot": "warn", "unknown": "warn"}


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


def _reads_the_same(replay: Replayed, lang: Lang) -> bool:
    """A change in bookkeeping alone, or in what the viewer may not see, is none to tell."""
    old, new = replay.before, replay.after
    if replay.verdict == "changed" and old and new:
        return old.command == new.command and narrate(old.events, lang) == narrate(new.events, lang)
    return replay.verdict == "same"


def _has_begun(replay: Replayed) -> bool:
    return bool(replay.after and replay.after.events)


def _listed(versions: Sequence[Version], key: str, lang: Lang) -> list[Line]:
    lines = [line(say(lang, key), " ", _heading(version, lang)) for version in versions[:_MOST_LISTED]]
    if len(versions) > _MOST_LISTED:
        lines.append(line(say(lang, "change.and_more", count=len(versions) - _MOST_LISTED), style="dim"))
    return lines


def _heading(version: Version, lang: Lang) -> Line:
    return entry_heading(version.entry, version.revision, typed_in(lang, version.command))


def _replay_text(replay: Replayed, lang: Lang) -> list[Line]:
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
