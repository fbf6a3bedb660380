"""Plays a command, and tells what came of it."""

from typing import TYPE_CHECKING, Any

import msgspec

from keeperlog._filling import Filler
from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.domain.commands import Command, New
from keeperlog.domain.events import ExpressionRolled
from keeperlog.domain.history_commands import HistoryCommand
from keeperlog.projections.entries import EntryView, entry_view, rolled_text
from keeperlog.projections.terms import typed_in
from keeperlog.projections.text import Line, indented, line
from keeperlog.projections.wording import Lang, say
from keeperlog.store.entry import Played

if TYPE_CHECKING:
    from keeperlog.notation.sheets import Character


def play_command(
    session: Session, command: Command | HistoryCommand, *, dry_run: bool, sheet: str | None, **sending: Any
) -> Reply:
    filler = Filler(session, sheet)
    command = filler.fill(command)
    if dry_run and isinstance(command, Command):
        from keeperlog._previewing import previewed

        return previewed(session, command)
    if isinstance(command, New):
        session.bound, played = session.store(create=True).new(command)
    else:
        played = session.combat.play(command, dry_run=dry_run, vet=_check_rolls, **sending)
    if played.changes is not None:
        return _history_reply(played, session.lang, dry_run)
    return _action_reply(played, session.lang, filler.character)


def _check_rolls(played: Played) -> None:
    """Only the dice can show that a `roll` divides by zero, and the store does not speak BCDice."""
    replays = played.changes.replays if played.changes else ()
    for entry in (played.entry, *(replay.new for replay in replays if replay.new)):
        for event in entry.events:
            if isinstance(event, ExpressionRolled):
                rolled_text(event)


def _view(played: Played, lang: Lang) -> EntryView:
    view = entry_view(played.entry, played.before, played.state, "keeper", lang)
    assert view
    return view


def _action_reply(played: Played, lang: Lang, character: "Character | None") -> Reply:
    def data() -> object:
        view = _view(played, lang)
        if character is None:
            return view
        return {**msgspec.to_builtins(view), "sheet": {"format": character.format, "notes": _notes(character, lang)}}

    def lines() -> list[Line]:
        from keeperlog.projections.entry_text import entry_text

        heading, *told = entry_text(_view(played, lang), lang)
        return [heading, *indented(_sheet_text(character, lang) if character else []), *told]

    return Reply(data, lines)


def _history_reply(played: Played, lang: Lang, dry_run: bool) -> Reply:
    from keeperlog.projections.changes import changes_view

    assert played.changes
    view, known = _view(played, lang), played.changes.known
    changes = changes_view(played.changes, played.before, played.state, lang)

    def data() -> object:
        told = {**msgspec.to_builtins(view), "changes": changes}
        return told | {"dry_run": True, "entry": None} if dry_run else told

    def lines() -> list[Line]:
        from keeperlog.projections.changes_text import changes_text
        from keeperlog.projections.entry_text import entry_text

        heading, *awaited = entry_text(view, lang, awaited=known)
        if dry_run:
            heading = line(say(lang, "preview.heading", line=typed_in(lang, view.command)), style="warn")
        return [heading, *changes_text(changes, lang), *awaited]

    return Reply(data, lines)


def _notes(character: "Character", lang: Lang) -> list[str]:
    return [say(lang, note.key, **note.facts) for note in character.notes]


def _sheet_text(character: "Character", lang: Lang) -> list[Line]:
    read = say(
        lang,
        "cli.sheet_read",
        format=say(lang, f"cli.format.{character.format}"),
        name=character.name,
        values=len(character.settings),
        weapons=len(character.weapons),
    )
    return [line(read), *(line(note, style="warn") for note in _notes(character, lang))]
