"""Sanity rolls and short-term madness (STATE-6, STATE-8)."""

from keeperlog.domain import commands
from keeperlog.domain.engine.handlers import decides
from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import MadnessStruck
from keeperlog.domain.model.formula import parse_formula
from keeperlog.domain.model.steps import Step
from keeperlog.domain.names import normalised
from keeperlog.domain.refusal import Invalid
from keeperlog.domain.rules import targets
from keeperlog.domain.rules.harm import wounds

SHAKING_LOSS = 5


@decides
def sanity(play: Play, command: commands.Sanity) -> None:
    on_success, slash, on_failure = normalised(command.loss).partition("/")
    if not slash:
        raise Invalid("dice.not_a_loss", text=command.loss)
    losses = str(parse_formula(on_success)), str(parse_formula(on_failure))
    play.resolved(loss="/".join(losses))
    for name in command.names:
        roll_sanity(play, name, *losses, *play.ruling)


def roll_sanity(play: Play, name: str, on_success: str, on_failure: str, *ruling: Step) -> None:
    target = targets.fixed_target("STATE-8", "step.sanity", play[name].san, *ruling)
    passed = play.check(name, "sanity", "san", target).passed
    lose_sanity(play, name, play.roll(name, "loss", on_success if passed else on_failure))


def lose_sanity(play: Play, name: str, loss: int) -> None:
    if loss <= 0:
        return
    wounds.change_pool(play, name, "san", max(play[name].san - loss, 0), "STATE-8")
    if not play[name].san:
        play.invite(name, "STATE-8", "invite.no_sanity_left")
    if loss >= SHAKING_LOSS and targets.skill_check(play, play[name], "idea", "idea").passed:
        rounds = play.roll(name, "rounds", "1D10+4")
        play.gain(name, "confused", "STATE-8", until=play.state.last_round_of(rounds))
        roll_madness(play, name)
        if any(not (enemy.revealed or enemy.unseen) for enemy in play.state.enemies_of(play[name])):
            play.invite(name, "STAT-5", "invite.insight")


def roll_madness(play: Play, name: str) -> None:
    play.emit(MadnessStruck(name, play.roll(name, "madness", "1D10")))
