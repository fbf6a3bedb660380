"""The commands that take over the terminal."""

from collections.abc import Callable
from typing import Any

from keeperlog.cli import completion, demo, play, replay, run
from keeperlog.cli.invocation import Invocation
from keeperlog.notation.queries import Completion, Demo, Program, Prompt, Run, Serve, StepThrough


def _serve(invocation: Invocation, serve: Serve) -> int:
    from keeperlog.cli.serve import main  # the whole web front end

    return main(invocation, serve)


PROGRAMS: dict[type[Program], Callable[[Invocation, Any], int]] = {
    Prompt: play.main,
    StepThrough: replay.main,
    Run: run.main,
    Serve: _serve,
    Demo: demo.main,
    Completion: completion.main,
}
