"""`keeperlog replay`: the entries in force, each with the grid as it left it."""

import os
import sys
from collections.abc import Iterator

import msgspec

from keeperlog._queries import with_damage
from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.cli.console import Console
from keeperlog.cli.invocation import Invocation
from keeperlog.notation.queries import Replay
from keeperlog.projections.entries import EntryView, entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.ledger.rounds import round_title
from keeperlog.projections.scene import Scene, scene_of
from keeperlog.projections.scene_text import map_text, standing_text
from keeperlog.projections.text import BLANK, Line, line
from keeperlog.projections.wording import Lang

Moments = Iterator[tuple[EntryView, Scene]]


def main(invocation: Invocation, replay: Replay) -> int:
    with invocation.open() as log:
        return replay_combat(invocation.console, log._session, replay)


def replay_combat(console: Console, whole: Session, replay: Replay) -> int:
    session = whole.intact()
    moments = _moments(session, session.combat.round(replay.round or 0)[0].parent)
    entries = []
    if console.as_json:
        entries = [{**msgspec.to_builtins(view), "scene": scene} for view, scene in moments]
    elif sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        from keeperlog.cli.prompt.stepper import Stepper

        Stepper(session, replay.round or 0).run()
    else:
        for block in _straight_through(moments, session.lang, session.columns):
            console.lines([*block, BLANK])
    console.reply(with_damage(Reply(lambda: {"entries": entries}, list), session))
    return 0


def _moments(session: Session, after: int) -> Moments:
    combat = session.combat
    for played in combat.replay(combat.line(after=after)):
        if view := entry_view(played.entry, played.before, played.state, session.viewer, session.lang):
            yield view, scene_of(played.state, session.viewer)


def _straight_through(moments: Moments, lang: Lang, columns: int) -> Iterator[list[Line]]:
    """The grid whenever it changes in a round, and everyone's status as each round begins and at the end."""
    round, drawn, scene = None, None, None
    for view, scene in moments:
        begins = view.round != round
        if begins:
            yield [line(round_title(view.round, lang), style="heading")]
        yield entry_text(view, lang, awaited=False)
        grid = map_text(scene, lang, columns)
        if view.round and begins:
            yield standing_text(scene, lang, columns)
        elif view.round and grid != drawn:
            yield grid
        round, drawn = view.round, grid
    if scene:
        yield standing_text(scene, lang, columns)
