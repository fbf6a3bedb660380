"""The dice that an amended line takes over from the entry whose place it takes."""

from msgspec.structs import replace

from keeperlog.domain.commands import Command
from keeperlog.domain.events import CheckMade, DiceRolled
from keeperlog.domain.history.entry import Entry, command_of, rolls_of


def with_table_dice_of(line: Command, donor: Entry) -> Command:
    """The line, with the donor's table dice for each purpose that it gives none for."""
    given = {roll.purpose for roll in line.rolls}
    if given:  # the donor's bare roll, never used, must not take the place of one that is named
        given.add("")
    if any(not roll.purpose for roll in line.rolls):  # a bare roll stands for the first check
        given.update([event.purpose for event in donor.events if isinstance(event, CheckMade)][:1])
    return replace(line, rolls=(*line.rolls, *(roll for roll in command_of(donor).rolls if roll.purpose not in given)))


def inherited_rolls(donor: Entry, line: Command) -> list[DiceRolled]:
    """The donor's rolls. Where the resolved line names one combatant in place of another, they pass to that one."""
    was, now = named_in(command_of(donor)), named_in(line)
    replaced, newcomers = [name for name in was if name not in now], [name for name in now if name not in was]
    stand_ins = dict(zip(replaced, newcomers, strict=False))
    return [replace(roll, rolled_by=stand_ins.get(roll.roller, roll.rolled_by)) for roll in rolls_of(donor)]


def named_in(command: Command) -> list[str]:
    names = (command.by, getattr(command, "target", None), *getattr(command, "names", ()))
    return [name for name in dict.fromkeys(names) if name]
