"""The line of history that a revision makes, an entry at a time, and the dice that it may roll."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from keeperlog.domain.commands import Command
from keeperlog.domain.decide import Decision
from keeperlog.domain.engine.dice import Dice, DiceWithheld, Need
from keeperlog.domain.events import DiceRolled, Slot
from keeperlog.domain.history.deciding import Attempt, attempt, replayed
from keeperlog.domain.history.entry import Entry, OpenPoint, PointKind, Verdict, rolls_of
from keeperlog.domain.history.inherited_dice import inherited_rolls, with_table_dice_of
from keeperlog.domain.history.old_line import OldLine
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.domain.resolve import resolve

# What becomes of a die that was never rolled. A stand-in shows what may lie beyond it, and tells nothing of the seed.
NewDice = Literal["rolled", "withheld", "stand-ins"]

_PLAIN_SUCCESS = 6  # on a D100: the lowest roll that is no critical


class Redecided(Struct, frozen=True):
    verdict: Verdict
    number: int
    old: Entry | None
    decision: Decision | None = None
    refusal: Refusal | None = None


class Unknown(Exception):
    """Nothing further can be worked out."""


class _StandIns(Dice):
    """Each new check passes and each new blow is light, so that as much as possible goes on to happen."""

    def roll(self, state: State, need: Need, given: tuple[int, ...]) -> DiceRolled:
        try:
            return super().roll(state, need, given)
        except DiceWithheld as withheld:
            faces = (*given, *[_PLAIN_SUCCESS if need.target else 1] * withheld.missing)
            return DiceRolled(Slot(state.round, need.who, need.purpose, "", 0), need.sides, faces, len(given))


class NewLine:
    def __init__(self, old: OldLine, seeds: Sequence[bytes], last: int, new_dice: NewDice) -> None:
        self.results: list[Redecided] = []
        self.points: list[OpenPoint] = []  # those that were left to their defaults
        self.now = old.moments[0]
        self.last = last
        self.victims = dict(self.now.settled)  # of the hits that have landed
        self.standing: set[int] = set()  # the numbers of the entries that were played
        self.past_new_die = False
        self._old, self._seeds, self._new_dice = old, seeds, new_dice
        self._needs_new_die = False

    @property
    def state(self) -> State:
        return self.now.state

    def replay(self, at: int, command: Command) -> Attempt:
        """Tries an old entry, or a line that stands for it, with the entry's dice."""
        entry = self._old.entries[at]
        dice = partial(self._dice, rolls_of(entry))
        if command == entry.command:
            return replayed(entry, self._old.moments[at].state, self.state, self._seeds, dice)
        return attempt(self.state, command, dice())

    def try_line(self, line: Command, donor: Entry | None = None) -> Attempt:
        """Tries a new line, with the dice of the entry whose place it takes."""
        if donor is None:
            return attempt(self.state, line, self._dice([]))
        try:
            recorded = inherited_rolls(donor, resolve(self.state, line))
        except Refusal as refusal:
            return Attempt(refusal=refusal)
        tried = attempt(self.state, with_table_dice_of(line, donor), self._dice(recorded))
        if tried.refusal and tried.refusal.reason == "dice.no_such_face":
            facts = tried.refusal.facts
            if {roll.purpose for roll in line.rolls}.isdisjoint({"", facts["purpose"]}):
                return Attempt(refusal=Invalid("history.face_unfit", entry=donor.number, **facts))
        return tried

    def accept(self, tried: Attempt, verdict: Verdict, old: Entry | None, refusal: Refusal | None = None) -> None:
        decision = tried.decision
        assert decision
        if old is None:
            self.last += 1
        number = old.number if old else self.last
        self.results.append(Redecided(verdict if tried.whole else "unknown", number, old, decision, refusal))
        if not tried.whole:
            raise Unknown
        self.standing.add(number)
        self.past_new_die |= self._needs_new_die
        self.now = self.now.after(number, decision.command, decision.events, decision.state)
        self.victims |= self.now.settled

    def leave_out(self, verdict: Verdict, old: Entry, refusal: Refusal | None = None) -> None:
        self.results.append(Redecided(verdict, old.number, old, None, refusal))

    def note_point(
        self,
        kind: PointKind,
        entry: int,
        who: str,
        default: Command | None,
        *,
        donor: Entry | None = None,
        refusal: Refusal | None = None,
        lapses: bool = False,
    ) -> None:
        certain = not self.past_new_die
        self.points.append(OpenPoint(kind, entry, who, self.state, default, certain, donor, refusal, lapses))

    def _dice(self, recorded: Iterable[DiceRolled]) -> Dice:
        kind = _StandIns if self._new_dice == "stand-ins" else Dice
        self._needs_new_die = False
        return kind(self._seeds, recorded, self._old.taken, self._withholds)

    def _withholds(self, need: Need) -> bool:
        self._needs_new_die = True
        return self._new_dice != "rolled"


def first_accepted(tries: Iterable[Attempt]) -> Attempt | None:
    return next((tried for tried in tries if tried.decision), None)
