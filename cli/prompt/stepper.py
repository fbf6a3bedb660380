"""`replay` on a terminal: one entry to a screen."""

import os
from collections.abc import Callable
from functools import lru_cache, partial

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from keeperlog._session import Session
from keeperlog.cli.console import painted
from keeperlog.cli.prompt.keyboard import terminal_output
from keeperlog.projections.entries import entry_view
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.scene import scene_of
from keeperlog.projections.scene_text import scene_heading, standing_text
from keeperlog.projections.text import BLANK, Line, Span, line, paragraphs
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.why import why_text, why_view
from keeperlog.projections.wording import say
from keeperlog.store.entry import Played

_ENTRY_ROWS = 5  # kept for an entry however short, so that the grid holds still
_SCROLL = 5


class Stepper:
    """A round is read when it is reached, so that a long campaign opens at once."""

    def __init__(self, session: Session, round: int) -> None:
        self._session, self._viewer, self._lang = session, session.viewer, session.lang
        self._may_switch = session.viewer == "keeper"
        self._last_round = session.combat.state.round
        self._steps = lru_cache(maxsize=8)(self._read)
        self._round, self._at = round, 0
        self._explaining = False
        self._scrolled = 0

    def run(self) -> None:
        body = Window(FormattedTextControl(lambda: _painted(self.screen()[self._scrolled :])), wrap_lines=True)
        keys = say(self._lang, "replay.keys") + (say(self._lang, "replay.switch") if self._may_switch else "")
        footer = Window(FormattedTextControl(keys), style="reverse", wrap_lines=True, dont_extend_height=True)
        layout = Layout(HSplit([body, footer]))
        Application[None](layout, key_bindings=self._bindings(), full_screen=True, output=terminal_output()).run()

    def screen(self) -> list[Line]:
        steps, viewer, lang = self._steps(self._round, self._viewer), self._viewer, self._lang
        if not steps:
            return [line(say(lang, "replay.nothing_seen", round=self._round))]
        played = steps[self._at]
        scene = scene_of(played.state, viewer)
        place = say(lang, "replay.place", at=self._at + 1, count=len(steps), view=say(lang, f"replay.view.{viewer}"))
        heading = [line(scene_heading(scene, lang), "  ", Span(place, "dim"))]
        if self._explaining and (why := why_view(played.entry, played.before, played.state, viewer, lang)):
            return paragraphs(heading, why_text(why, lang))
        view = entry_view(played.entry, played.before, played.state, viewer, lang)
        assert view
        told = entry_text(view, lang, awaited=False)
        gap = [BLANK] * max(_ENTRY_ROWS - len(told), 1)
        return [*heading, *told, *gap, *standing_text(scene, lang, self._session.columns)]

    def _read(self, round: int, viewer: Viewer) -> list[Played]:
        combat = self._session.seen_by(viewer).combat
        played = combat.replay(combat.round(round)) if round <= combat.state.round else ()
        return [each for each in played if entry_view(each.entry, each.before, each.state, viewer)]

    def _bindings(self) -> KeyBindings:
        actions: dict[str, Callable[[], None]] = {
            "right space enter n l": partial(self._step, 1),
            "left backspace p b h": partial(self._step, -1),
            "down pagedown ]": lambda: self._go(self._round + 1, 0) if self._round < self._last_round else self._end(),
            "up pageup [": lambda: self._go(self._round if self._at else max(self._round - 1, 0), 0),
            "home g": partial(self._go, 0, 0),
            "end G": self._end,
            "j": partial(self._scroll, _SCROLL),
            "k": partial(self._scroll, -_SCROLL),
            "w": self._explain,
            "v": self._switch_view,
        }
        bindings = KeyBindings()
        for keys, action in actions.items():
            for key in keys.split():
                bindings.add(key)(partial(_pressed, action))
        for key in ("q", "ｑ", "c-c", "c-d"):
            bindings.add(key)(lambda event: event.app.exit())
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        return bindings

    def _go(self, round: int, at: int) -> None:
        """A negative place counts from the round's end."""
        self._round, self._scrolled = round, 0
        self._at = at % max(len(self._steps(round, self._viewer)), 1)

    def _end(self) -> None:
        self._go(self._last_round, -1)

    def _step(self, by: int) -> None:
        if 0 <= self._at + by < len(self._steps(self._round, self._viewer)):
            self._go(self._round, self._at + by)
        elif 0 <= self._round + by <= self._last_round:
            self._go(self._round + by, min(by, 0))

    def _scroll(self, by: int) -> None:
        self._scrolled = max(min(self._scrolled + by, len(self.screen()) - _SCROLL), 0)

    def _explain(self) -> None:
        self._explaining, self._scrolled = not self._explaining, 0

    def _switch_view(self) -> None:
        """Stays at this entry, or at the last before it that the other view has."""
        if self._may_switch:
            here = self._steps(self._round, self._viewer)[self._at :][:1]
            self._viewer = "players" if self._viewer == "keeper" else "keeper"
            steps = self._steps(self._round, self._viewer)
            reached = sum(each.entry.depth <= now.entry.depth for now in here for each in steps)
            self._go(self._round, max(reached - 1, 0))


def _pressed(action: Callable[[], None], event: KeyPressEvent) -> None:
    action()


def _painted(lines: list[Line]) -> ANSI:
    return ANSI("\n".join(painted(each, colour=not os.environ.get("NO_COLOR")) for each in lines))
