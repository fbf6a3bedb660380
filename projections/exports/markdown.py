"""The combat as a リプレイ to publish: each round told, and then the map as it left it."""

import re
from collections.abc import Iterator, Sequence

from keeperlog.domain import events as e
from keeperlog.domain.state import NOTHING_YET, State
from keeperlog.projections.entries import EntryView, entry_view
from keeperlog.projections.ledger.rounds import round_title
from keeperlog.projections.ledger.stats import stats_text, stats_view
from keeperlog.projections.narration import narrate
from keeperlog.projections.scene import scene_of
from keeperlog.projections.scene_text import standing_text
from keeperlog.projections.text import Line, plain
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang, say
from keeperlog.store.reading import Reading

# Markup anywhere, with that of the common extensions: tables, maths, templates, mentions, emoji and bare links.
_MARKUP = re.compile(r"[\\`*_\[\]<&|~#$^{}@]|:(?=\S)|(?<=www)\.|=(?==)|%(?=%)", re.IGNORECASE)
_BLOCK_START = re.compile(r"^(\d*)([-+>=]|(?<=\d)[.)])")


def markdown(combat: Reading, viewer: Viewer, lang: Lang) -> Iterator[str]:
    yield f"# {escaped(combat.title)}\n\n## {round_title(0, lang)}\n\n"
    state, seal = NOTHING_YET, None
    for played in combat.replay():
        entry, state = played.entry, played.state
        if state.round != played.before.round:
            yield _round_end(played.before, entry.short_seal, viewer, lang)
            yield f"## {round_title(state.round, lang)}\n\n"
        if state.ended and not played.before.ended:
            seal = entry.short_seal
        if view := entry_view(entry, played.before, state, viewer, lang):
            yield _entry(view, lang)
    yield _round_end(state, seal, viewer, lang)
    if state.round:
        yield f"## {say(lang, 'ledger.tally')}\n\n{_fenced(stats_text(stats_view([combat], viewer), lang)[2:])}"


def escaped(text: str) -> str:
    """Shown as it is, at the start of a line or within one."""
    return _BLOCK_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _entry(view: EntryView, lang: Lang) -> str:
    """A note is the keeper's own narration. Anything else is a paragraph, with a line for each thing that happened."""
    secret = f" *{say(lang, 'ledger.secret')}*" if view.secret else ""
    if notes := [event.text for event in view.events if isinstance(event, e.NoteMade)]:
        return "".join(f"> {escaped(note)}{secret}\n\n" for note in notes)
    told = [escaped(each.text) for each in narrate(view.events, lang)]
    return "  \n".join(told) + f"{secret}\n\n" if told else ""


def _round_end(state: State, seal: str | None, viewer: Viewer, lang: Lang) -> str:
    sealed = f"*{say(lang, 'ledger.seal', round=state.round, seal=seal)}*\n\n" if seal and state.round else ""
    return _fenced(standing_text(scene_of(state, viewer), lang)) + sealed


def _fenced(lines: Sequence[Line]) -> str:
    text = plain(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n\n" if text else ""
