"""Playing entries again on a changed past, with the dice that they rolled. It reads and writes no store."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain.commands import Action, Command, Counter, Cover, Damage, Response
from keeperlog.domain.decide import Decision, carry_out
from keeperlog.domain.engine.dice import Dice, DiceWithheld, Need
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import CounterEarned, DiceRolled, Event, HitAnswered, Slot
from keeperlog.domain.history.deciding import attempt, replayed
from keeperlog.domain.history.entry import Entry, Verdict, command_of, rolls_of
from keeperlog.domain.history.inherited_dice import inherited_rolls, with_table_dice_of
from keeperlog.domain.history.waiting import HitId, OpenHit, Waiting
from keeperlog.domain.history_commands import Amend, Insert, Revision
from keeperlog.domain.model.state import State
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.domain.resolve import resolve


class Redecided(Struct, frozen=True):
    verdict: Verdict
    number: int
    old: Entry | None
    decision: Decision | None = None
    refusal: Refusal | None = None


class OldLine:
    """The entries that are to be played again, and what waited before each."""

    def __init__(self, base: State, entries: Iterable[Entry], later: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self.moments = [Waiting.at(base)]
        for entry in self.entries:
            self.moments.append(self.moments[-1].after(entry.number, command_of(entry), entry.events))
        self.taken: set[Slot] = {roll.slot for entry in (*self.entries, *later) for roll in rolls_of(entry)}
        # For each question, the last moment at which it was still open.
        self.open_until = {question: at for at, moment in enumerate(self.moments) for question in moment.questions}


class _Unknown(Exception):
    """Nothing further can be worked out."""


class Rebase:
    """With `blind`, no new die is rolled, and all from the first that is needed is unknown."""

    def __init__(self, old: OldLine, revision: Revision, seeds: Sequence[bytes], last: int, blind: bool) -> None:
        self.results: list[Redecided] = []
        self.then = list(revision.then)
        self.now = old.moments[0]
        self._old = old
        self._revision = revision
        self._seeds = seeds
        self.last = last
        self._blind = blind
        self._unanswered: set[OpenHit] = set()
        self._dropped: dict[HitId, Entry] = {}  # answers that were refused, whose dice a new answer inherits
        self._victims = dict(self.now.settled)  # of the hits that have landed on the new line
        try:
            self._run()
        except _Unknown:
            done = sum(result.old is not None for result in self.results)
            self.results += [Redecided("unknown", entry.number, entry) for entry in old.entries[done:]]

    @property
    def conflict(self) -> Redecided | None:
        return next((result for result in self.results if result.verdict == "conflict"), None)

    def _run(self) -> None:
        revision, entries = self._revision, self._old.entries
        if isinstance(revision, Insert):
            self._play_own(revision.line, None, None)
        elif isinstance(revision, Amend):
            self._play_own(revision.line, entries[0], entries[0])
        elif (command := command_of(entries[0])).is_ruling:
            self.results.append(Redecided("removed", entries[0].number, entries[0]))
        else:
            self._replay(0, replace(command, mod=0, allow=(), why=""))
        for at in range(0 if isinstance(revision, Insert) else 1, len(entries)):
            self._answer_new_hits(at)
            self._take_new_turns(at)
            self._follow(at)
        self._answer_new_hits(len(entries))

    def _follow(self, at: int) -> None:
        entry, before = self._old.entries[at], self._old.moments[at]
        command: Command | None = command_of(entry)
        if isinstance(command, Counter):
            same_opening = (before.opening, before.state.opening) == (self.now.opening, self.now.state.opening)
            if not same_opening and not self._no_longer_earned():
                command = None
        elif isinstance(command, Response | Cover) and (asked := before.answered_by(command, entry.events)):
            if asked in self.now.questions[1:]:
                self._refuse(at, Refusal("history.out_of_order", entry=entry.number))
                return
            covers, command = isinstance(command, Cover), self._readdressed(command, asked)
            if covers and command is None and self._victims.get(asked.hit) == asked.target:
                self._refuse(at, Refusal("history.cover_too_late", entry=entry.number, who=asked.target))
                return
        if command is None:
            self.results.append(Redecided("moot", entry.number, entry))
        else:
            self._replay(at, command)

    def _no_longer_earned(self) -> bool:
        """Whether the hit that led to a counter is still answered, so that the counter is refused rather than moot."""
        earners = (result for result in reversed(self.results) if result.old and _has(result.old.events, CounterEarned))
        earner = next(earners, None)
        answered = earner is None or (earner.decision is not None and _has(earner.decision.events, HitAnswered))
        return answered and self.now.state.opening is None

    def _readdressed(self, command: Command, asked: OpenHit) -> Command | None:
        """The old answer, if its question is still open."""
        front, late = self.now.questions[:1], self.now.late_question
        if not isinstance(command, Cover):
            return command if asked in front else None
        # A cover may come before the victim's defence or after it, and is for the same hit either way.
        if any((each.hit, each.target) == (asked.hit, asked.target) for each in front):
            return replace(command, late=False)
        if late and (late.hit, late.target) == (asked.hit, asked.target):
            return replace(command, late=command.late or bool(front))
        return None

    def _replay(self, at: int, command: Command) -> None:
        entry, now = self._old.entries[at], self.now.state
        dice = partial(Dice, self._seeds, rolls_of(entry), self._old.taken, _always if self._blind else None)
        if command == entry.command:
            tried = replayed(entry, self._old.moments[at].state, now, self._seeds, dice)
        else:
            tried = attempt(now, command, dice())
        if tried.refusal:
            self._refuse(at, tried.refusal)
        else:
            verdict: Verdict = "same" if tried.events == entry.events else "changed" if tried.whole else "unknown"
            self._accept(Redecided(verdict, entry.number, entry, tried.decision))

    def _refuse(self, at: int, refusal: Refusal) -> None:
        entry = self._old.entries[at]
        self.results.append(Redecided("conflict", entry.number, entry, None, refusal))
        if asked := self._old.moments[at].answered_by(command_of(entry), entry.events):
            self._dropped[asked.hit] = entry

    def _answer_new_hits(self, at: int) -> None:
        """A question that the old line does not go on to answer takes its answer from `--then`."""
        while self.now.hits:
            question = self.now.questions[0]
            if self._old.open_until.get(question, -1) >= at or question in self._unanswered:
                return
            if answer := self._take_answer(question):
                self._play_own(answer, None, self._dropped.pop(question.hit, None))
                continue
            self._unanswered.add(question)
            self._blame(question)
            if not self._revision.drop_conflicts:
                raise _Unknown

    def _take_new_turns(self, at: int) -> None:
        """One who now has a turn before this entry's, as when a fatal blow is overturned, takes it from `--then`."""
        command = command_of(self._old.entries[at])
        if (
            isinstance(command, Response | Cover | Counter)
            or not command.by
            or command.by != self._old.moments[at].state.turn
        ):
            return
        while not self.now.hits and (turn := self.now.state.turn) not in (None, command.by):
            lines = (line for line in self.then if isinstance(line, Action))
            if (line := next((line for line in lines if resolve(self.now.state, line).by == turn), None)) is None:
                return
            self.then.remove(line)
            self._play_own(line, None, None)
            self._answer_new_hits(at)

    def _take_answer(self, question: OpenHit) -> Command | None:
        """The first line of `--then` that is not plainly meant for another question."""
        answerers = (self.now.state.pending, question.target)
        for at, line in enumerate(self.then):
            if isinstance(line, Action):
                continue
            fits = isinstance(line, Damage) == question.damage
            if not isinstance(line, Response) or (fits and resolve(self.now.state, line).by in answerers):
                return self.then.pop(at)
        return None

    def _blame(self, question: OpenHit) -> None:
        """An unanswered hit is a conflict of the last entry that was played, unless a refused answer explains it."""
        if question.hit in self._dropped:
            return
        at = max((at for at, result in enumerate(self.results) if result.decision), default=0)
        result, who = self.results[at], self.now.state.pending or question.target
        # A line of `--then` has no number yet that the keeper could look up.
        entry = next((each.number for each in self.results[at::-1] if each.old and each.decision), result.number)
        if question.damage:
            refusal = Refusal("history.needs_damage", entry=entry, who=who)
        else:
            refusal = Refusal("history.unanswered", entry=entry, who=who)
        self.results[at] = replace(result, verdict="conflict", refusal=refusal)

    def _play_own(self, line: Command, old: Entry | None, donor: Entry | None) -> None:
        """A line that the keeper typed just now. If it is refused, so is the whole revision."""
        if old is None:
            self.last += 1
        number = old.number if old else self.last
        try:
            recorded = inherited_rolls(donor, resolve(self.now.state, line)) if donor else []
            decision, whole = self._decide(with_table_dice_of(line, donor) if donor else line, recorded)
        except Invalid as refusal:
            typed = {roll.purpose for roll in line.rolls}
            if donor and refusal.reason == "dice.no_such_face" and typed.isdisjoint({"", refusal.facts["purpose"]}):
                raise Invalid("history.face_unfit", entry=donor.number, **refusal.facts) from None
            raise
        self._accept(Redecided("unknown" if not whole else "changed" if old else "added", number, old, decision))

    def _decide(self, command: Command, recorded: list[DiceRolled]) -> tuple[Decision, bool]:
        """The outcome, and whether it is whole or stops at a die that is withheld."""
        dice = Dice(self._seeds, recorded, self._old.taken, _always if self._blind else None)
        play = Play(self.now.state, resolve(self.now.state, command), dice)
        try:
            return carry_out(play), True
        except DiceWithheld:
            return Decision(play.command, tuple(play.events), play.state), False

    def _accept(self, result: Redecided) -> None:
        decision = result.decision
        assert decision
        self.results.append(result)
        if result.verdict == "unknown":
            raise _Unknown
        self.now = self.now.after(result.number, decision.command, decision.events, decision.state)
        self._victims |= self.now.settled


def _has(events: Iterable[Event], kind: type[Event]) -> bool:
    return any(isinstance(event, kind) for event in events)


def _always(need: Need) -> bool:
    return True
