import json
import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from keeperlog.cli.main import main

FIGHT = """\
new Boathouse --map 8x6 --seed tide
add Mio dex=15 punch=70 --at B2
add Brute dex=9 hp=17 --side enemy --at C2
start
"""


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("KEEPERLOG_LANG", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    monkeypatch.setenv("KEEPERLOG_DB", str(tmp_path / "log.db"))


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        replies = [json.loads(text) for text in out.splitlines()] if out.startswith('{"ok"') else []
        return SimpleNamespace(status=status, out=out, err=err, replies=replies, json=replies[0] if replies else None)

    return run


@pytest.fixture
def fight(cli):
    for line in FIGHT.splitlines():
        assert cli(line).status == 0


def command(line):
    return [sys.executable, "-m", "keeperlog", *shlex.split(line)]


def process(line, *, env=(), **more):
    return subprocess.run(command(line), capture_output=True, env=os.environ | dict(env), **more)
