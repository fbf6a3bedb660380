"""One moment of a combat, whole: what `show` prints and the page draws."""

from msgspec import Struct

from keeperlog.domain.grid import Square
from keeperlog.domain.names import match
from keeperlog.domain.state import Bond, State
from keeperlog.projections.grid import GridView, grid_of
from keeperlog.projections.house_rules import HouseRules, house_rules_of
from keeperlog.projections.initiative import Awaited, Turn, awaited_in, initiative_of
from keeperlog.projections.players.state import state_for
from keeperlog.projections.status import Status, status_of
from keeperlog.projections.viewer import Viewer


class Lying(Struct, frozen=True):
    name: str
    at: Square | None


class Scene(Struct, frozen=True):
    title: str
    round: int
    ended: bool
    turn: str | None
    pending: str | None
    order: tuple[str, ...]
    combatants: dict[str, Status]
    initiative: tuple[Turn, ...]
    awaited: Awaited
    grid: GridView | None
    bonds: tuple[Bond, ...]
    floor: tuple[Lying, ...]
    house_rules: HouseRules
    focus: str | None  # the one combatant that was asked for


def scene_of(state: State, viewer: Viewer, name: str | None = None) -> Scene:
    """With `name`, as typed, `combatants` holds that one alone."""
    state = state_for(state, viewer)
    focus = None if name is None else match(name, state.combatants, "name.unknown_combatant")
    statuses = status_of(state)
    initiative = initiative_of(state)
    return Scene(
        title=state.title,
        round=state.round,
        ended=state.ended,
        turn=state.turn,
        pending=state.pending,
        order=tuple(turn.name for turn in initiative),
        combatants={focus: statuses[focus]} if focus else statuses,
        initiative=initiative,
        awaited=awaited_in(state, viewer),
        grid=grid_of(state),
        bonds=state.bonds,
        floor=tuple(Lying(dropped.item.name, dropped.at) for dropped in state.floor),
        house_rules=house_rules_of(state.book),
        focus=focus,
    )
