"""Finds what earlier revisions made lapse, so that a later one can give it back."""

from collections.abc import Sequence
from itertools import takewhile

from keeperlog.domain.history.entry import Entry, Lapse
from keeperlog.store.records import Node
from keeperlog.store.tree import Tree


def lapses_in(tree: Tree, tip: Node, line: Sequence[Entry]) -> dict[int, Lapse]:
    """Gives, by number, each action that is missing from a line, or that only a move or a pass there stands for."""
    revisions = [node.record.replays for node in tree.revisions(tip, min((e.number for e in line), default=0))]
    lapsed = {each.number for replays in revisions for each in replays if each.verdict == "lapsed"}
    # Followed back through the revisions, latest first. 0 is no node at all.
    versions = dict.fromkeys(lapsed, 0) | {entry.number: entry.node for entry in line if entry.number in lapsed}
    found = {}
    for replays in revisions:
        for at, each in enumerate(replays):
            if versions.get(each.number) != each.new:
                continue
            del versions[each.number]
            if each.verdict == "lapsed":
                answers = takewhile(lambda later: later.verdict == "moot", replays[at + 1 :])
                found[each.number] = Lapse(tree.entry(each.old), tuple(tree.entry(later.old) for later in answers))
            elif each.old and each.new and (each.verdict == "adjusted" or _same_line(tree, each.old, each.new)):
                versions[each.number] = each.old
    return found


def _same_line(tree: Tree, one: int, other: int) -> bool:
    return tree.entry(one).command == tree.entry(other).command
