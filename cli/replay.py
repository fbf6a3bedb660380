"""`keeperlog replay`: the entries in force, each with the grid as it left it."""

import os
import sys
from collections.abc import Iterator

import msgspec

from keeperlog._reply import Reply, refused
from keeperlog.cli.invocation import Invocation
from keeperlog.notation.queries import Replay
from keeperlog.projections.entries import EntryView, entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.grid_text import grid_text
from keeperlog.projections.ledger.rounds import round_title, standing_text
from keeperlog.projections.players.hindsight import read_by
from keeperlog.projections.scene import Scene, scene_of
from keeperlog.projections.text import BLANK, Line, line
from keeperlog.projections.wording import Lang
from keeperlog.store.combat import Combat

Moments = Iterator[tuple[EntryView, Scene]]


def main(invocation: Invocation, replay: Replay) -> int:
    with invocation.open() as log:
        return replay_combat(invocation, log._session.bind(), replay)


def replay_combat(invocation: Invocation, whole: Combat, replay: Replay) -> int:
    combat, console = whole.intact(), invocation.console
    first = combat.round(replay.round or 0)[0]
    warning = refused(combat.damage, invocation.lang, invocation.viewer).data["message"] if combat.damage else None
    if console.as_json:
        moments = _moments(invocation, combat, first.parent)
        entries = [{**msgspec.to_builtins(view), "scene": scene} for view, scene in moments]
        reply = Reply(lambda: {"entries": entries}, list)
        reply.warning = warning
        console.reply(reply)
        return 0
    if sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        from keeperlog.cli.prompt.stepper import Stepper

        Stepper(combat, replay.round or 0, invocation.viewer, invocation.lang).run()
    else:
        for block in _straight_through(_moments(invocation, combat, first.parent), invocation.lang):
            console.lines([*block, BLANK])
    console.lines([line(warning, style="warn")] if warning else [], error=True)
    return 0


def _moments(invocation: Invocation, combat: Combat, after: int) -> Moments:
    for played in read_by(combat, invocation.viewer).replay(combat.line(after=after)):
        if view := entry_view(played.entry, played.before, played.state, invocation.viewer, invocation.lang):
            yield view, scene_of(played.state, invocation.viewer)


def _straight_through(moments: Moments, lang: Lang) -> Iterator[list[Line]]:
    """The grid whenever it changes in a round, and everyone's status as each round begins and at the end."""
    round, drawn, scene = None, None, None
    for view, scene in moments:
        begins = view.round != round
        if begins:
            yield [line(round_title(view.round, lang), style="heading")]
        yield entry_text(view, lang, awaited=False)
        grid = grid_text(scene.grid, lang) if scene.grid else []
        if view.round and begins:
            yield standing_text(scene, lang)
        elif view.round and grid != drawn:
            yield grid
        round, drawn = view.round, grid
    if scene:
        yield standing_text(scene, lang)
