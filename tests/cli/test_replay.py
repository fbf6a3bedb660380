import pytest

ROUNDS = """\
attack Brute --mod -20 --why gloom --roll 60
note The hatch is trapped. --secret
move E2
next
move B4
"""


@pytest.fixture(autouse=True)
def _two_rounds(cli, fight):
    for line in ROUNDS.splitlines():
        assert cli(line).status == 0


def test_without_a_terminal_it_prints_every_entry_and_each_new_grid(cli):
    out = cli("replay").out
    assert out.index("#1 new") < out.index("#5 attack") < out.index("#7 move") < out.index("Round 2")
    assert out.count("A   B   C") == 5  # two openings, two moves, and the end
    assert "#5 attack" not in cli("replay --round 2").out
    assert cli("replay --round 3").status == 1


def test_json_gives_each_entry_with_its_scene(cli):
    entries = cli("--json replay --round 1").json["entries"]
    assert [entry["scene"]["combatants"]["Brute"]["at"] for entry in entries] == ["C2"] * 3 + ["E2"] * 3


def test_the_players_replay_keeps_the_secrets(cli):
    for options in ("", "--json"):
        assert "trapped" in cli(f"{options} replay").out
        assert "trapped" not in cli(f"{options} --as players replay").out


def screen(terminal, keys):
    terminal.child.send(keys + "\x0c")  # Ctrl-L draws it whole
    terminal.until("\x1b[2J")
    return terminal.until("q quit")


def test_it_steps_by_entry_and_by_round_in_either_view():
    pytest.importorskip("termios")
    from tests.cli.terminal import DOWN, LEFT, RIGHT, UP, Terminal

    with Terminal("replay --round 1") as terminal:
        assert "#4 start" in terminal.until("q quit")
        assert "#5 attack" in screen(terminal, RIGHT)
        assert "CHECK-2" in screen(terminal, "w")
        assert "trapped" in screen(terminal, "w" + RIGHT)
        assert "#5 attack" in screen(terminal, "v")
        assert "#7 move" in screen(terminal, RIGHT)
        assert "#8 next" in screen(terminal, DOWN)
        assert "#7 move" in screen(terminal, LEFT)
        assert "#4 start" in screen(terminal, UP)
        assert "#1 new" in screen(terminal, UP + LEFT)
        assert "#9 move" in screen(terminal, "G" + RIGHT)
        assert terminal.leave("q") == 0


def test_the_players_cannot_switch_to_the_keepers_view():
    pytest.importorskip("termios")
    from tests.cli.terminal import RIGHT, Terminal

    with Terminal("--as players replay --round 1") as terminal:
        terminal.until("q quit")
        assert "#7 move" in screen(terminal, "v" + RIGHT + RIGHT)


def test_whoever_is_hidden_now_is_hidden_throughout_the_players_replay(cli):
    pytest.importorskip("termios")
    from tests.cli.terminal import Terminal

    assert cli("rule Brute unseen=yes").status == 0
    assert "Brute" not in cli("--as players replay").out
    with Terminal("replay --round 1") as terminal:
        assert "Brute" in terminal.until("q quit")
        assert "Brute" not in screen(terminal, "v")
