"""Making a fight from others: the party of the last one, and the map and foes of a prepared one."""

from typing import Any

from msgspec.structs import replace

from keeperlog.domain import limits
from keeperlog.domain.commands import New
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import BondMade, CombatantJoined, ZoneLaid
from keeperlog.domain.model.combatant import Combatant
from keeperlog.domain.model.rulebook import Rulebook
from keeperlog.domain.model.state import Encounter, State
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rules.campaign.carry_over import carried_over
from keeperlog.domain.rules.keeper import joining
from keeperlog.domain.settings import at_most
from keeperlog.domain.soundness import check_sound


def with_encounter_of(prepared: State, command: New, *, own_party: bool) -> New:
    """Gives the line that opens a prepared fight. Without `own_party`, its party only marks the places."""
    everyone = tuple(prepared.combatants.values())
    party = () if own_party else tuple(who for who in everyone if who.side == "party")
    kept = {who.name: who for who in everyone if who not in party}
    encounter = Encounter(
        prepared.grid,
        tuple(kept.values()),
        tuple(bond for bond in prepared.bonds if bond.who in kept and bond.other in kept),
        tuple(prepared.zones.values()),
        {who.name: (who.at, who.facing) for who in party if who.at},
    )
    return replace(command, book=prepared.book, encounter=encounter)


def with_party_of(earlier: State, command: New) -> New:
    """Gives the line with a fight's party as it stands, and the definitions that it needs."""
    brought, party = carried_over(earlier)
    if command.book is None:
        return replace(command, book=brought, party=party)
    # A line that has a party has chosen already, perhaps by a rule file.
    foes = command.encounter.combatants if command.encounter else ()
    held = set() if command.party else _things(party) - _things(foes)
    return replace(command, book=_joined(command.book, brought, held), party=party)


def _things(combatants: tuple[Combatant, ...]) -> set[str]:
    return {name for who in combatants for name in (*who.sheet.attacks, *(item.name for item in who.items))}


def _joined(book: Rulebook, brought: Rulebook, preferred: set[str]) -> Rulebook:
    shelves: dict[str, Any] = {}
    for field in book.__struct_fields__:
        if isinstance(own := getattr(book, field), dict):
            more = getattr(brought, field).items()
            shelves[field] = own | {name: thing for name, thing in more if name not in own or name in preferred}
    return replace(book, **shelves)


def lay_out(play: Play, encounter: Encounter, party: tuple[Combatant, ...]) -> None:
    """Puts an encounter's pieces and zones on the map. An exported script gives them as JSON, so they are checked."""
    at_most(len(encounter.combatants) + len(party), limits.COMBATANTS)
    at_most(len(encounter.zones), limits.ZONES)
    check_sound((play.state.book, encounter.grid, encounter.combatants, encounter.zones), play.state)
    names = {normalised(member.name) for member in party}
    serial = max((item.serial for member in party for item in member.items), default=0)
    for who in encounter.combatants:
        if normalised(who.name) in names:
            raise Invalid("history.name_in_both", who=who.name)
        names.add(normalised(who.name))
        items = tuple(replace(item, serial=serial + at) for at, item in enumerate(who.items, 1))
        serial += len(items)
        play.emit(CombatantJoined(who.name, replace(who, items=items)))
    check_sound(encounter.bonds, play.state)
    for bond in encounter.bonds:
        play.emit(BondMade(bond))
    for zone in encounter.zones:
        play.emit(ZoneLaid(zone))


def placed(state: State, member: Combatant, command: New) -> Combatant:
    """Puts a newcomer where their namesake stood in the prepared party, or else on the next of its squares."""
    places = command.encounter.places if command.encounter and state.grid else {}
    if not places:
        return replace(member, at=joining.free_square(state, member.side))
    coming = {each.name for each in command.party}
    spare = (place for name, place in places.items() if name not in coming and not state.occupants(place[0]))
    near, facing = places.get(member.name) or next(spare, next(iter(places.values())))
    assert state.grid
    return replace(member, at=joining.free_square(state, member.side, state.grid.square(near)), facing=facing)
