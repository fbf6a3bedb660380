"""One combatant as a CCFOLIA piece."""

from keeperlog.domain.model.sheet import CHARACTERISTICS, DERIVED_SKILLS
from keeperlog.domain.model.state import State
from keeperlog.domain.names import match
from keeperlog.domain.refusal import Invalid
from keeperlog.notation.sheets import write_ccfolia
from keeperlog.projections.players.state import has_numbers


def piece(state: State, name: str) -> str:
    who = state.combatants[match(name, state.combatants, "name.unknown_combatant")]
    if not has_numbers(who):
        raise Invalid("cli.numbers_hidden", name=who.name)
    sheet = who.sheet
    most_san = max(who.san, 99 - state.skill(who, "cthulhu-mythos"))
    return write_ccfolia(
        who.name,
        {stat: who.stat(stat) for stat in CHARACTERISTICS},
        {"hp": (who.hp, sheet.max_hp), "mp": (who.mp, sheet.max_mp), "san": (who.san, most_san)},
        {skill: state.skill(who, skill) for skill in (*DERIVED_SKILLS, *sheet.skills)},
        sheet.initiative,
        sheet.damage_bonus,
    )
