"""Whole processes: the `keeperlog` command, and the peers from npm."""

import os
import subprocess
import sys
from pathlib import Path

KEEPERLOG = Path(sys.executable).with_name("keeperlog")
PEERS = Path(__file__).with_name("peers")

# A child's peak memory starts from its parent's, so a small process stands between it and this large one.
_GAUGE = """
import os, sys, time
start = time.perf_counter()
silenced = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silenced), 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def environment(folder: Path) -> dict[str, str]:
    """Bytecode is cached, as it is in any installation."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return kept | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}


class Process:
    """A trial. It remembers the most memory that any of its runs took."""

    def __init__(self, folder: Path, *words: str | Path) -> None:
        self._words = [sys.executable, "-S", "-c", _GAUGE, *words]
        self._environment = environment(folder)
        self.megabytes = 0

    def __call__(self) -> float:
        done = subprocess.run(self._words, env=self._environment, stdout=subprocess.PIPE, check=True)
        seconds, memory = done.stdout.split()
        self.megabytes = max(self.megabytes, round(int(memory) / 1e6))
        return float(seconds)


def keeperlog(db: Path, *words: str | Path) -> Process:
    return Process(db.parent, KEEPERLOG, "--db", db, *words)


def peer(script: str, *arguments: str | int) -> float:
    """The seconds that a script in peers/ reports. It leaves out Node's start-up, and warms up first."""
    words = ["node", str(PEERS / f"{script}.js"), *map(str, arguments)]
    production = os.environ | {"NODE_ENV": "production"}  # or boardgame.io checks every state that it makes
    return float(subprocess.run(words, env=production, stdout=subprocess.PIPE, check=True).stdout)
