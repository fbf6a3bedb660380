"""One Sneak roll serves the whole turn, and is judged again as the walk grows longer (SNEAK-1)."""

from msgspec.structs import replace

from keeperlog.domain.engine.play import Play
from keeperlog.domain.events import StealthJudged, Unmarked
from keeperlog.domain.model.combatant import Combatant, Stealth
from keeperlog.domain.model.steps import NO_CEILING, RAISED_CEILING, Step, Target, work_out
from keeperlog.domain.rules import targets
from keeperlog.domain.rules.attack.to_hit import moving_cost


def roll(play: Play, who: Combatant, squares: int) -> bool:
    """Rolls to sneak so many squares, and says whether it went unheard."""
    steps = [*targets.skill_steps(play.state, who, "sneak"), *play.ruling]
    made = play.check(who.name, "sneak", "sneak", _after_walking(play, steps, squares))
    assert made.roll
    play.emit(StealthJudged(who.name, Stealth(made.roll, work_out(steps, NO_CEILING).value, squares)))
    if made.passed:
        play.mark(who.name, "sneaked", "SNEAK-2")
    return made.passed


def walk_on(play: Play, who: Combatant, squares: int) -> None:
    """Judges the roll again if `squares`, those of the whole turn, cost more than it has paid for."""
    stealth = who.spent.stealth
    if not (stealth and "sneaked" in who.spent.marks and moving_cost(squares) > moving_cost(stealth.squares)):
        return
    play.emit(StealthJudged(who.name, replace(stealth, squares=squares)))
    target = _after_walking(play, [Step("SNEAK-1", "posture.same_roll", "base", stealth.chance)], squares)
    if not play.judge(who.name, "sneak", "sneak", target, stealth.roll).passed:
        play.emit(Unmarked(who.name, "sneaked", "SNEAK-1"))


def _after_walking(play: Play, steps: list[Step], squares: int) -> Target:
    if cost := moving_cost(squares):
        steps = [*steps, Step("MOVE-4", "to_hit.moved", "penalty", -cost, facts={"squares": squares})]
    return work_out(play.state.book.options.played(steps), RAISED_CEILING)
