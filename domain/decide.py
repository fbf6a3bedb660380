"""The way in: `decide(state, command, dice)` gives events or raises a `Refusal`."""

from msgspec import Struct

from keeperlog.domain.commands import Command
from keeperlog.domain.dice import Dice
from keeperlog.domain.events import Event
from keeperlog.domain.play import Play
from keeperlog.domain.resolve import resolve
from keeperlog.domain.rules import upkeep
from keeperlog.domain.rules.handlers import HANDLERS
from keeperlog.domain.state import State


class Outcome(Struct, frozen=True):
    command: Command  # resolved: played again, it falls to the same actor, with the same weapon and squares
    events: tuple[Event, ...]
    state: State  # the events, applied


def decide(state: State, command: Command, dice: Dice) -> Outcome:
    return carry_out(Play(state, resolve(state, command), dice))


def carry_out(play: Play) -> Outcome:
    upkeep.before_line(play)
    HANDLERS[type(play.command)](play, play.command)
    upkeep.after_line(play)
    return Outcome(play.command, tuple(play.events), play.state)
