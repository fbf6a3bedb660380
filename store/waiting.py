"""Tells hits apart across two lines of history, so that an old answer can only land on its own hit."""

from collections.abc import Iterable

from msgspec import Struct

from keeperlog.domain import events as e
from keeperlog.domain.commands import Command, Cover, Response
from keeperlog.domain.hit import Hit
from keeperlog.domain.state import State


class HitId(Struct, frozen=True):
    entry: int  # the number of the attack; 0 for a hit from before the lines part
    target: str  # as first scored, whoever covers
    stray: bool
    second_blow: bool
    nth: int  # among those that are alike in all this


class Question(Struct, frozen=True):
    """What a hit asks of the table: an answer for its present victim, or its damage."""

    hit: HitId
    target: str
    damage: bool


class Waiting(Struct, frozen=True):
    """A state, with an identity for each thing in it that waits for an answer."""

    state: State
    hits: tuple[HitId, ...] = ()  # beside `state.hits`
    landed: HitId | None = None
    opening: int = 0  # the attack that earned it
    scored: tuple[HitId, ...] = ()  # since the queue was last empty
    settled: dict[HitId, str | None] = {}  # by the last line: whom each landed on, if anyone

    @classmethod
    def at(cls, state: State) -> "Waiting":
        scored: list[HitId] = []
        for hit in (*state.hits, *([state.landed.hit] if state.landed else [])):
            scored.append(_identify(hit, 0, scored))
        if state.landed is None:
            return cls(state, tuple(scored), scored=tuple(scored))
        *hits, landed = scored
        return cls(state, tuple(hits), landed, scored=tuple(scored), settled={landed: state.landed.hit.target})

    @property
    def questions(self) -> list[Question]:
        """The first is the one that is asked now."""
        return [Question(id, hit.target, hit.awaits_damage) for id, hit in zip(self.hits, self.state.hits, strict=True)]

    @property
    def late_question(self) -> Question | None:
        """The hit that has landed, and that a cover may still withdraw."""
        landed = self.state.landed
        return Question(self.landed, landed.hit.target, False) if landed and self.landed else None

    def answered_by(self, command: Command, events: Iterable[e.Event]) -> Question | None:
        if not isinstance(command, Response | Cover):
            return None
        if any(isinstance(event, e.CoverTried) and event.late for event in events):
            return self.late_question
        return self.questions[0] if self.hits else None

    def after(self, number: int, command: Command, events: tuple[e.Event, ...], state: State) -> "Waiting":
        answered = self.answered_by(command, events)
        attack = answered.hit.entry if answered else number
        hits, scored = list(self.hits), list(self.scored) if self.hits or self.landed else []
        landed, opening, current = self.landed, self.opening, None
        settled: dict[HitId, str | None] = {}
        for event in events:
            if isinstance(event, e.HitScored):
                scored.append(_identify(event.hit, attack, scored))
                hits.append(scored[-1])
            elif isinstance(event, e.HitAnswered | e.HitAltered):
                current = hits[0]
            elif isinstance(event, e.HitSettled):
                current = hits.pop(0)
                settled[current] = event.target if event.outcome == "landed" else None
            elif isinstance(event, e.CoverInvited):
                landed = current or hits[0]
            elif isinstance(event, e.HitWithdrawn) and landed:
                hits = [landed, *(hit for hit in hits if not hit.second_blow)]
            elif isinstance(event, e.CounterEarned):
                opening = attack
        return Waiting(
            state, tuple(hits) if state.hits else (), landed if state.landed else None, opening, tuple(scored), settled
        )


def _identify(hit: Hit, entry: int, scored: list[HitId]) -> HitId:
    nth = 0
    while (found := HitId(entry, hit.target, hit.stray, hit.second_blow, nth)) in scored:
        nth += 1
    return found
