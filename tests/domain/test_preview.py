import pytest
from msgspec.structs import replace

from keeperlog.domain import events as e
from keeperlog.domain.decide import decide
from keeperlog.domain.dice import Dice
from keeperlog.domain.preview import preview
from keeperlog.domain.refusal import Illegal
from keeperlog.notation.lines import parse_line
from tests.rules.table import given

DUEL = """
add Mio dex=16 punch=60 handgun=60 --at C5
add Imp hp=3 dodge=50 body=beast --side enemy --at D5
"""


def dry_run(table, line):
    return preview(table.state, parse_line(line).statement)


def test_the_three_chances_of_a_punch():
    odds = dry_run(given(DUEL, "start"), "attack Imp").odds
    assert (odds.hit, odds.past_defence, odds.fell) == (60, 30, 10)  # a 3 on 1D3 fells it
    assert (odds.defence, odds.defence_target) == ("dodge", 50)


def test_a_dry_run_shows_the_steps_that_the_line_will_use():
    table = given(DUEL, "rule Mio at=J5", "start")
    line = "attack Imp --from auto --mod -20 --roll hit=99"
    seen = dry_run(table, line)
    assert not [event for event in seen.events if isinstance(event, e.DiceRolled | e.CheckMade)]
    assert seen.command.origin == "E5"
    assert [(check.target, check.steps) for check in seen.checks] == [(35, table.when(line).checks("hit")[0].steps)]


def test_a_dry_run_refuses_what_the_line_would():
    with pytest.raises(Illegal) as refused:
        dry_run(given(DUEL, "rule Mio at=J5", "start"), "attack Imp")
    assert refused.value.rule == "MOVE-1"


def test_a_shot_shows_its_line_and_who_is_at_risk():
    table = given(DUEL, "rule Imp at=G5", "add Ken --at E5", "add Rin --at G4", "give Mio revolver", "start")
    fire = dry_run(table, "attack Imp").fire
    assert (fire.squares, fire.in_the_way, fire.at_risk) == (("D5", "E5", "F5"), "Ken", ("Ken", "Rin"))
    assert fire.stray_rate == 20


def test_other_lines_show_their_first_check_or_none():
    table = given(DUEL, "start")
    assert [(check.who, check.percent) for check in dry_run(table, "check all dodge").checks] == [
        ("Mio", 32),
        ("Imp", 50),
    ]
    assert dry_run(table, "hurt Imp 1D6").checks == ()
    assert [event.to for event in dry_run(table, "move C7").events if isinstance(event, e.Moved)] == ["C7"]


def test_dice_too_many_to_work_out_leave_felling_unknown():
    odds = dry_run(given(DUEL, "weapon maul damage=100D100 base=50", "give Mio maul", "start"), "attack Imp").odds
    assert (odds.hit, odds.fell) == (50, None)


def test_a_blind_shot_at_nobody_has_no_one_to_fell():
    odds = dry_run(given(DUEL, "give Mio revolver", "start"), "attack C9").odds
    assert (odds.hit, odds.fell, odds.defence) == (60, None, "take")


BRAWL = """
add Mio dex=16 str=14 siz=14 kick=70 martial-arts=50 handgun=85 smg=50 knife=80 katana=70 iai=60 claw=60 --at C5
add Ken hp=13 con=9 dodge=45 armor=1 weak=impale --side enemy --at D5
"""


@pytest.mark.parametrize(
    ("options", "set_up", "line"),
    [
        ("", "", "attack Ken --with kick --art martial-arts --part head"),
        ("", "", "attack Ken --with kick --knock-out"),
        ("--option critical-damage=double", "give Mio automatic\nrule Ken at=J5", "attack Ken --shots 3 --mod -40"),
        ("--option critical-damage=max", "give Mio submachine-gun\nrule Ken at=J5 hp=25", "attack Ken --burst 4"),
        ("", "give Mio automatic\nrule Ken at=J5\nstart\ndeclare Mio aim", "attack Ken"),
        ("", "give Mio knife\ngive Mio knife\nrule Ken dodge=0", "attack Ken --dual"),
        ("", "give Mio katana", "attack Ken --art iai --thrust --allow IAI-2"),
        ("", "rule Mio attacks=claw,claw,claw\nrule Ken dodge=70", "attack Ken --all"),
        ("", "rule Mio budo-grappling=70 grapple=60", "attack Ken --technique salto"),
        ("", "rule Ken martial-arts=80", "attack Ken --with kick"),
    ],
)
def test_the_odds_are_those_of_playing_the_line_many_times(options, set_up, line):
    table = given(BRAWL, set_up, "" if "start" in set_up else "start", options=options)
    odds = dry_run(table, line).odds
    table.when(f"rule Ken react={odds.defence}")
    command, trials = replace(parse_line(line).statement, by="Mio"), 800
    outcomes = [decide(table.state, command, Dice([b"%d" % trial])) for trial in range(trials)]

    def share(holds):
        return pytest.approx(100 * sum(map(holds, outcomes)) / trials, abs=5)

    assert odds.hit == share(lambda outcome: any(isinstance(event, e.HitScored) for event in outcome.events))
    assert odds.past_defence == share(lambda outcome: any(isinstance(event, e.DamageDealt) for event in outcome.events))
    assert odds.fell == share(lambda outcome: not outcome.state.combatants["Ken"].active)
