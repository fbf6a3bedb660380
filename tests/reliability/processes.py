"""Real processes, forked from one that has imported Keeperlog already, so that each starts in milliseconds."""

import multiprocessing
import os
import shlex
import subprocess
import sys

# pytest's own process has threads, which a plain fork would not survive. Windows has no fork at all.
_forks = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_forks.set_forkserver_preload(
    [
        "pytest",
        "tests.reliability.writers",
        "keeperlog.projections.views.changes",
        "keeperlog.store.revision",
        "keeperlog.store.postgres",
    ]
)


def started(target, *arguments):
    """The process, and our end of the pipe that is its first argument."""
    ours, theirs = _forks.Pipe()
    process = _forks.Process(target=target, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def heard(pipe):
    """All that a process says until it ends."""
    said = []
    with pipe:
        while True:
            try:
                said.append(pipe.recv())
            except EOFError:
                return said


def command(db, line):
    return [sys.executable, "-m", "keeperlog", "--db", str(db), "--lang", "en", *shlex.split(line)]


def keeperlog(db, line, through=(), **more):
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # a full disk must not leave half a .pyc behind
    return subprocess.run(
        [*through, *command(db, line)], capture_output=True, text=True, env=environment, timeout=120, **more
    )
