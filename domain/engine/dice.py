"""Dice belong to a slot, not to a counter, so that undoing a line and playing it again rolls the same."""

import hmac
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain.events import DiceRolled, Slot
from keeperlog.domain.model.state import State
from keeperlog.domain.model.steps import Target

PURPOSES = (
    "hit", "dodge", "parry", "cover", "leap", "see-through", "rush", "damage", "db", "head", "shock", "stray", "luck",
    "contest", "sneak", "hide", "heal", "healing", "repair", "rounds", "mount", "sanity", "loss", "idea", "drain",
    "check", "balance", "breath", "burst", "cost", "effect", "lot", "madness", "roll", "sheathe", "tie",
    "table", "creature",
    "months", "growth", "gain", "hp", "mp", "san",
)  # fmt: skip


class Need(Struct, frozen=True, gc=False):
    """A throw that the rules call for."""

    who: str  # empty for the keeper
    purpose: str
    count: int
    sides: int
    skill: str = ""
    target: Target | None = None  # for a check


class DiceWithheld(Exception):
    """The engine was asked for a die that it must not roll: a dry run's, or one that a player will throw."""

    def __init__(self, need: Need, given: int) -> None:
        super().__init__(need)
        self.need = need
        self.missing = need.count - given


def engine_face(seed: bytes, slot: Slot, die: int, sides: int) -> int:
    message = f"{slot.round},{slot.who},{slot.purpose},{slot.skill},{slot.index},{die}"
    keyed = _keyed(seed).copy()
    keyed.update(message.encode())
    return (int.from_bytes(keyed.digest()[:8]) * sides >> 64) + 1


@lru_cache(maxsize=64)
def _keyed(seed: bytes) -> hmac.HMAC:
    return hmac.new(seed, digestmod="sha256")


def slot_key(who: str, purpose: str, skill: str) -> str:
    return f"{who},{purpose},{skill}"


def used_with(used: tuple[int, ...], index: int) -> tuple[int, ...]:
    """Used indices are kept as the lowest unused one, then any above it that a replay left in use."""
    if used == (index,):
        return (index + 1,)
    lowest, *above = used
    if index > lowest:
        return (lowest, *sorted({*above, index}))
    if index == lowest:
        lowest += 1
        while above and above[0] == lowest:
            lowest = above.pop(0) + 1
    return (lowest, *above)


class Dice:
    """The dice of one line.

    `seeds` are the combat's, the current one last. When a line is played again, `recorded` are its earlier rolls,
    which keep their slots, and `taken` are the slots of the old line of history, which a new roll avoids.
    `withhold` says which dice that were never rolled the engine must not roll now.
    """

    def __init__(
        self,
        seeds: Sequence[bytes],
        recorded: Iterable[DiceRolled] = (),
        taken: Container[Slot] = (),
        withhold: Callable[[Need], bool] | None = None,
    ) -> None:
        self._seeds = seeds
        self._recorded = list(recorded)
        self._taken = taken
        self._withhold = withhold

    def roll(self, state: State, need: Need, given: tuple[int, ...]) -> DiceRolled:
        if self._recorded and (earlier := self._claim(need)):
            return self._roll_again(earlier, need, given)
        slot, faces = self._free_slot(state, need), given
        if self._withhold and len(given) < need.count and self._withhold(need):
            raise DiceWithheld(need, len(given))
        while len(faces) < need.count:
            faces += (engine_face(self._seeds[-1], slot, len(faces), need.sides),)
        return DiceRolled(slot, need.sides, faces, len(given), len(self._seeds) - 1)

    def _roll_again(self, earlier: DiceRolled, need: Need, given: tuple[int, ...]) -> DiceRolled:
        faces = list(given)
        for die in range(len(given), need.count):
            rolled_before = earlier.given <= die < len(earlier.faces)
            if rolled_before and earlier.sides == need.sides:
                faces.append(earlier.faces[die])
            elif not rolled_before and self._withhold and self._withhold(need):
                raise DiceWithheld(need, len(given))
            else:
                faces.append(engine_face(self._seeds[earlier.seed], earlier.slot, die, need.sides))
        return DiceRolled(earlier.slot, need.sides, tuple(faces), len(given), earlier.seed, earlier.rolled_by)

    def _claim(self, need: Need) -> DiceRolled | None:
        for position, roll in enumerate(self._recorded):
            if roll.slot.purpose == need.purpose and roll.roller == need.who:
                return self._recorded.pop(position)
        return None

    def _free_slot(self, state: State, need: Need) -> Slot:
        # Only a free check's slot names its skill: otherwise a change of weapon would buy a new roll.
        skill = need.skill if need.purpose == "check" else ""
        used = state.slots.get(slot_key(need.who, need.purpose, skill), (0,))
        slot = Slot(state.round, need.who, need.purpose, skill, used[0])
        while slot in self._taken or slot.index in used[1:]:
            slot = replace(slot, index=slot.index + 1)
        return slot
