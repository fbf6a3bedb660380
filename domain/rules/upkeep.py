"""What every line does before and after its own action."""

from keeperlog.domain import commands
from keeperlog.domain.events import CoverLapsed, RulingMade
from keeperlog.domain.play import Play
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rules import answers, bonds, joining, movement, turn

_KEEP_COVER_OPEN = (commands.Cover, commands.Note, commands.Check, commands.Roll)
_MAY_BRING_BACK = (commands.Rule, commands.Effect, commands.Next)
_AFTER_THE_END = (commands.Note, commands.Rule, commands.Reveal)  # the seed is public by then, so no dice


def before_line(play: Play) -> None:
    command = play.command
    if play.state.ended and not isinstance(command, _AFTER_THE_END):
        raise Invalid("turn.ended")
    if command.has_ruling:
        play.emit(RulingMade(command.mod, command.allow, command.why))
    if play.state.landed and not isinstance(command, _KEEP_COVER_OPEN):
        play.emit(CoverLapsed())


def after_line(play: Play) -> None:
    if play.state.hits:
        answers.give_standing_answers(play)
    if play.state.bonds:
        bonds.tidy(play)
    for who in play.state.combatants.values():
        if "fled" in who.conditions and who.at:
            movement.displace(play, who.name, None, "left")
        elif who.at is None and play.state.grid and "fled" not in who.conditions:
            movement.displace(play, who.name, joining.free_square(play.state, who.side), "placed")
    if isinstance(play.command, _MAY_BRING_BACK):
        for who in play.state.combatants.values():
            turn.join_order(play, who)
    state = play.state
    if state.declaring:
        turn.hand_on(play, 0)
    elif state.turn and not state.hits:
        turn.hand_on(play, state.order.index(state.turn))
