"""The entries in force as lines that `run` plays to the same state, whatever the seed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from keeperlog.domain.commands import Command, Given, New
from keeperlog.domain.events import DiceRolled
from keeperlog.notation.lines import format_line
from keeperlog.notation.rule_files import starting_book
from keeperlog.projections.players.events import Told
from keeperlog.projections.readers.keeper import KeeperReader
from keeperlog.projections.wording import Lang, say


def script(reader: KeeperReader, lang: Lang) -> Iterator[str]:
    round = 0
    for entry in reader.line():
        command = entry.action
        assert command  # a history entry is never on the line
        if isinstance(command, New):
            book = None if command.book == starting_book() else command.book
            command = replace(command, title=reader.title, book=book)
        if entry.round != round:
            round = entry.round
            yield f"\n# {say(lang, 'ledger.round', round=round)}\n"
        if entry.seat:  # whoever runs a script is the sender of its lines
            yield f"# {say(lang, 'seat.sent_by', who=entry.seat)}\n"
        yield format_line(replace(command, rolls=_every_die(command, entry.events))) + "\n"


def _every_die(command: Command, events: Sequence[Told]) -> tuple[Given, ...]:
    """The dice that were used, and then the table's spare ones, which an overturn may yet need."""
    faces: dict[str, list[int]] = defaultdict(list)
    spare: dict[str, list[int]] = defaultdict(list)
    for given in command.rolls:
        spare[given.purpose] += (face for face in given.faces if face is not None)
    for event in events:
        if isinstance(event, DiceRolled):
            faces[event.slot.purpose] += event.faces
            del spare[event.slot.purpose][: event.given]
    for purpose, left in spare.items():
        faces[purpose] += left
    return tuple(Given(purpose, tuple(thrown)) for purpose, thrown in faces.items() if thrown)
