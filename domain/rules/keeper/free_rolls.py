"""Checks, dice and notes that belong to no action."""

from keeperlog.domain import commands
from keeperlog.domain.engine.dice import Need
from keeperlog.domain.engine.handlers import decides
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import ExpressionRolled, NoteMade
from keeperlog.domain.model.steps import work_out
from keeperlog.domain.rules import targets
from keeperlog.domain.rules.keeper import tables


@decides
def check(play: Play, command: commands.Check) -> None:
    for name in command.names:
        skill, steps = targets.free_steps(play.state, play[name], command.skill)
        play.resolved(skill=skill)
        play.check(name, "check", skill, work_out([*steps, *play.ruling]))


@decides
def roll(play: Play, command: commands.Roll) -> None:
    if command.of_table:
        tables.roll_named(play, command)
        return
    throws = [play.throw(Need(command.by or "", "roll", count, sides)) for count, sides in command.dice]
    play.emit(ExpressionRolled(command.expression, tuple(face for faces in throws for face in faces)))


@decides
def note(play: Play, command: commands.Note) -> None:
    play.emit(NoteMade(command.text))
