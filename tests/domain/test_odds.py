"""The odds, against playing the line with every face of every die."""

import msgspec
import pytest
from msgspec.structs import replace

from keeperlog.domain import events as e
from keeperlog.domain.analysis.preview import preview
from keeperlog.domain.commands import Given
from keeperlog.domain.decide import decide
from keeperlog.domain.engine.dice import Dice, DiceWithheld
from keeperlog.notation.lines import parse_line
from tests.rules.table import given

BRAWL = """
add Mio dex=16 str=12 siz=12 pow=12 kick=70 martial-arts=50 handgun=85 smg=50 knife=80 katana=70 iai=60 --at C5
add Ken hp=13 con=9 dodge=45 armor=1 weak=impale --side enemy --at D5
"""
# With flat damage there are few enough dice to try them all.
GUN = "weapon gun --like automatic damage=5 malfunction=60\ngive Mio gun\nrule Ken at=J5"


def every_way(state, command, chance=1.0):
    """Each decision that the dice can give, with its chance."""
    try:
        yield chance, decide(state, command, Dice([b""], withhold=lambda need: True))
    except DiceWithheld as withheld:
        need = withheld.need
        for face in range(1, need.sides + 1):
            rolled = replace(command, rolls=(*command.rolls, Given(need.purpose, (face,))))
            yield from every_way(state, rolled, chance / need.sides)


def played_out(state, command, defence):
    """The chances in percent that a hit is scored, that one gets past the defence, and that Ken falls."""
    totals, waiting = [0.0, 0.0, 0.0], [(1.0, False, False, state, command)]
    while waiting:
        weight, scored, dealt, state, command = waiting.pop()
        alike = {}
        for chance, decision in every_way(state, command):
            kinds, after = {type(event) for event in decision.events}, replace(decision.state, slots={}, landed=None)
            key = (scored or e.HitScored in kinds, dealt or e.DamageDealt in kinds, msgspec.json.encode(after))
            alike.setdefault(key, [0.0, after])[0] += weight * chance
        for (hit, past, _), (chance, after) in alike.items():
            if after.hits:
                answer = defence if after.combatants["Ken"].active else "take"
                waiting.append((chance, hit, past, after, parse_line(answer).statement))
            else:
                fell = not after.combatants["Ken"].active
                totals = [total + 100 * chance * holds for total, holds in zip(totals, (hit, past, fell), strict=True)]
    return totals


@pytest.mark.parametrize(
    ("options", "set_up", "line"),
    [
        ("", "rule Ken hp=9", "attack Ken --with kick --mod -7"),
        ("", "rule Ken dodge=0 hp=9", "attack Ken --with kick --art martial-arts"),
        ("", "rule Ken dodge=0 hp=7 con=0", "attack Ken --with kick --knock-out"),
        ("", GUN, "attack Ken"),
        ("--option critical=1 --option critical-damage=double", f"{GUN}\nrule Ken dodge=0", "attack Ken --shots 2"),
        ("--option critical-damage=max", "give Mio knife\nrule Ken dodge=0 hp=8", "attack Ken"),
        ("", f"{GUN}\nstart\ndeclare Mio aim", "attack Ken"),
        (
            "",
            "weapon gun --like submachine-gun damage=3\ngive Mio gun\nrule Ken at=J5 shock=no hp=6",
            "attack Ken --burst 4",
        ),
        ("", "give Mio knife\ngive Mio knife\nrule Ken dodge=0 shock=no hp=8", "attack Ken --dual"),
        ("", "give Mio katana\nrule Ken dodge=0 shock=no", "attack Ken --art iai --thrust --allow IAI-2"),
        (
            "",
            "weapon paw damage=7 natural=yes base=60\nrule Mio attacks=paw,paw\nrule Ken shock=no hp=12",
            "attack Ken --all",
        ),
        ("", "rule Mio budo-grappling=70 grapple=60\nrule Ken dodge=0", "attack Ken --technique salto"),
        ("", "rule Ken martial-arts=80 shock=no hp=4", "attack Ken --with kick"),
    ],
)
def test_the_odds_are_exactly_those_of_the_dice(options, set_up, line):
    state = given(BRAWL, set_up, "" if "start" in set_up else "start", options=options).state
    command = parse_line(line).statement
    odds = preview(state, command).odds
    assert [odds.hit, odds.past_defence, odds.fell] == pytest.approx(
        played_out(state, command, odds.defence), abs=0.0501
    )
