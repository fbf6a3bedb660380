"""Entries as `log` and `search` list them, each marked if it is not in force."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from keeperlog.domain.commands import Command, Note
from keeperlog.projections.entries import EntryView, entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.ledger.rounds import round_title
from keeperlog.projections.players.hindsight import as_hidden_as
from keeperlog.projections.text import BLANK, Line, Span, line
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang, say
from keeperlog.store.entry import Entry, Played
from keeperlog.store.reading import Reading

Status = Literal["in-force", "undone", "superseded", "history"]


class Listed(EntryView, frozen=True, kw_only=True):
    status: Status


class Found(Struct, frozen=True):
    played: Played
    view: Listed


def found_among(
    combat: Reading, entries: Iterable[tuple[Entry, Status]], viewer: Viewer, lang: Lang
) -> Iterator[Found]:
    """Those of the entries that the viewer may see."""
    now = combat.state
    for_replay, for_status = tee(entries)
    for played, (entry, status) in zip(combat.replay(entry for entry, _ in for_replay), for_status, strict=True):
        after = played.state
        if viewer == "players" and status != "in-force":
            if _taken_back_to_hide(combat, entry):
                continue
            after = as_hidden_as(after, now)
        if view := entry_view(entry, played.before, after, viewer, lang):
            yield Found(played, Listed(**asdict(view), status=status))


def in_force(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Status]]:
    return ((entry, "in-force") for entry in entries)


def listing_text(entries: Iterable[Listed], lang: Lang) -> list[Line]:
    lines: list[Line] = []
    round = None
    for entry in entries:
        if entry.round != round and entry.status != "history":
            round = entry.round
            lines += [BLANK, line(round_title(round, lang), style="heading")]
        heading, *told = entry_text(entry, lang, awaited=False)
        if entry.status != "in-force":
            heading = line(heading, "  ", Span(say(lang, f"ledger.status.{entry.status}"), "warn"))
            told = [line(each.text, style="dim") for each in told]
        lines += [heading, *told]
    return lines[1:] if lines[:1] == [BLANK] else lines


def _taken_back_to_hide(combat: Reading, entry: Entry) -> bool:
    """A keeper who forgot `--secret` puts that right with `undo` or `amend`."""
    latest = combat.entry(entry.number).command
    return isinstance(entry.command, Note) or (isinstance(latest, Command) and latest.secret)
