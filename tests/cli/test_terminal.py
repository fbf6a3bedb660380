"""The command as a real process, with real pipes and terminals."""

import json
import os
import subprocess
from pathlib import Path

import pexpect
import pytest

from keeperlog.cli.console import Console, painted
from keeperlog.projections.text.layout import line
from tests.cli.conftest import command, process

pytestmark = pytest.mark.usefixtures("fight")


def on_a_terminal(words, columns=80, **env):
    pytest.importorskip("termios")
    program, *arguments = command(words)
    return pexpect.spawn(program, arguments, env=os.environ | env, timeout=60, dimensions=(24, columns)).read()


def test_colour_follows_the_terminal_and_no_color():
    assert b"\x1b[" in on_a_terminal("show")
    assert b"\x1b[" not in on_a_terminal("show", NO_COLOR="1")
    assert b"\x1b[" not in process("show").stdout


@pytest.mark.parametrize("query", ["show", "round 1", "options", "rules DODGE-2"])
def test_text_is_laid_out_for_the_terminals_width(cli, query):
    for typed in ("new Nave --map 23x4", "add Mio --at A1", "add Brute --side enemy --at W4", "start"):
        assert cli(typed).status == 0
    narrow = on_a_terminal(query, columns=64, NO_COLOR="1").decode()
    assert max(map(len, narrow.splitlines())) <= 64 < max(map(len, cli(query).out.splitlines()))


def test_no_text_can_drive_the_terminal():
    assert painted(line("a\x1b[2Jb\u202ec\nd"), colour=False) == "a?[2Jb?c\nd"


def test_text_survives_a_cp932_console_and_json_stays_utf8():
    console = {"PYTHONIOENCODING": "cp932"}
    assert "触手?" in process("note 触手🐙", env=console).stdout.decode("cp932")
    assert json.loads(process("--json note 触手🐙", env=console).stdout.decode())["command"] == "note 触手🐙"


def test_a_script_is_finished_although_its_reader_has_gone(cli):
    Path("s.txt").write_text("note one\nnote two\nnote three\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command("run s.txt"), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert cli("--json note four").json["entry"] == 8


def test_a_sheet_comes_from_standard_input():
    sheet = (Path(__file__).parents[2] / "cli/data/ren.json").read_bytes()
    assert "蓮 joins" in process("add --sheet - --at A1", input=sheet, env={"PYTHONUTF8": "1"}).stdout.decode()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("at", ["attack"]), ("attack Brute --tec", ["--technique"]), ("face w", ["west"]), ("--lang j", ["ja"])],
)
def test_shell_completion(typed, offered):
    asking = {"COMP_WORDS": f"keeperlog {typed}", "COMP_CWORD": str(len(typed.split()))}
    answer = process("", env=asking | {"_KEEPERLOG_COMPLETE": "bash_complete"}).stdout.decode()
    assert answer.split() == [f"plain,{word}" for word in offered]


def test_the_completion_script(cli):
    assert "_KEEPERLOG_COMPLETE=zsh_complete" in cli("completion zsh").out


@pytest.mark.parametrize(
    ("terminal", "total", "drawn"), [(True, 50_000, True), (True, 50, False), (False, 50_000, False)]
)
def test_a_progress_bar_is_for_long_work_on_a_terminal(capsys, monkeypatch, terminal, total, drawn):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    console = Console()
    console.progress(total // 2, total)
    console.end_progress()
    assert ("50%" in capsys.readouterr().err) == drawn


@pytest.mark.skipif(os.name == "nt", reason="Windows always has a locale")
def test_japanese_survives_a_locale_that_was_never_set():
    unset = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "倉庫" in process("run -", input="new 倉庫".encode(), env=unset).stdout.decode()


def test_one_wrong_kanji_gets_the_word_that_was_meant(cli):
    assert "もしかして：攻撃。" in cli("--lang ja 攻激").err
