"""A seat's reader. It reads what the players do, and has a state of its own to try lines on."""

from keeperlog.domain.analysis.preview import Preview
from keeperlog.domain.model.state import State
from keeperlog.projections.players.stand_ins import with_stand_ins, without_guesses
from keeperlog.projections.readers.players import PlayersReader


class SeatReader(PlayersReader):
    @property
    def state_to_try(self) -> State:
        return with_stand_ins(self._combat.state)

    def tried(self, preview: Preview, state: State | None = None) -> Preview:
        return without_guesses(preview, state or self.state)
