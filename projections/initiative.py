"""The initiative order, and what the table is waiting for."""

from typing import Literal

from msgspec import Struct

from keeperlog.domain.combatant import Combatant
from keeperlog.domain.events import Answer
from keeperlog.domain.hit import Art, Delivery, Hit, Technique
from keeperlog.domain.state import Opening, State
from keeperlog.projections.players.state import has_numbers, state_for
from keeperlog.projections.viewer import Viewer

Standing = Literal["acting", "waiting", "done", "out"]


class Turn(Struct, frozen=True):
    name: str
    initiative: int | None
    standing: Standing


class WaitingHit(Struct, frozen=True):
    attacker: str | None
    target: str
    answerer: str
    weapon: str | None
    delivery: Delivery
    blows: int
    art: Art | None
    technique: Technique | None
    behind: bool
    surprise: bool
    stray: bool
    answers: tuple[Answer | Literal["damage"], ...]  # those that suit this kind of hit; a rule may yet refuse one


class Awaited(Struct, frozen=True):
    """What comes next, the most pressing first."""

    hits: tuple[WaitingHit, ...]
    counter: Opening | None
    late_cover: str | None  # whose failed defence may still be covered
    declaring: bool
    turn: str | None
    round: int  # 0 before the start
    ended: bool


def initiative_of(state: State, viewer: Viewer) -> tuple[Turn, ...]:
    """This round's order, without the unseen (TURN-9)."""
    state = state_for(state, viewer)
    in_order = (state.combatants[name] for name in state.order)
    return tuple(
        Turn(each.name, initiative_now(state, each), _standing(state, each)) for each in in_order if not each.unseen
    )


def initiative_now(state: State, who: Combatant) -> int | None:
    bearer = state.partner("ride", who.name) or who
    return bearer.sheet.initiative + bearer.bonus("initiative") if has_numbers(bearer) else None


def _standing(state: State, who: Combatant) -> Standing:
    if state.turn == who.name:
        return "acting"
    return "out" if not who.active else "done" if who.spent.done else "waiting"


def awaited_of(state: State, viewer: Viewer) -> Awaited:
    state = state_for(state, viewer)
    hits = tuple(_waiting(state, hit) for hit in state.hits)
    ward = state.landed.hit.target if state.landed and not state.ended else None
    coverable = ward is not None and _has_ally(state, state.combatants[ward])
    return Awaited(
        hits, state.opening, ward if coverable else None, state.declaring, state.turn, state.round, state.ended
    )


def _has_ally(state: State, who: Combatant) -> bool:
    return any(each.side == who.side and each.active and each is not who for each in state.combatants.values())


def _waiting(state: State, hit: Hit) -> WaitingHit:
    return WaitingHit(
        hit.attacker,
        hit.target,
        hit.attacker if hit.awaits_damage and hit.attacker else state.answerer(hit.target),
        hit.weapon,
        hit.delivery,
        len(hit.blows),
        hit.art,
        hit.technique,
        hit.behind,
        hit.surprise,
        hit.stray,
        _answers(hit),
    )


def _answers(hit: Hit) -> tuple[Answer | Literal["damage"], ...]:
    if hit.awaits_damage:
        return ("damage",)
    if hit.surprise:
        return ("take",)
    if hit.unread_feint:
        return ("see-through", "parry", "take")
    return ("dodge", "parry", "take") if hit.delivery == "melee" else ("dodge", "take")
