"""The keys that let a foe play itself."""

from keeperlog.cli.prompt.answers import Menu, MenuItem
from keeperlog.domain.commands import Auto
from keeperlog.domain.model.state import State
from keeperlog.projections.players.sight import PARTY
from keeperlog.projections.text.terms import phrase
from keeperlog.projections.wording import Lang, say


def auto_keys(state: State, lang: Lang) -> Menu:
    """Offers 0 for a foe's turn or answer, and on its turn 9 for its whole side."""
    name = state.pending if state.hits else state.turn
    if name is None or (side := state.combatants[name].side) == PARTY or (state.hits and state.hits[0].awaits_damage):
        return {}
    keys = {"0": MenuItem(Auto(), say(lang, "auto.key"))}
    return keys if state.hits else keys | {"9": MenuItem(Auto(side), phrase(lang, "auto.side_key", side=side))}
