"""The combat that a prompt keeps to, and how much of it has been shown."""

from collections import deque

from keeperlog.api import Keeperlog
from keeperlog.cli.invocation import Invocation
from keeperlog.domain.names import fold
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.state import NOTHING_YET, State
from keeperlog.projections.entries import views_of
from keeperlog.projections.entry_text import entry_text
from keeperlog.projections.scene import scene_of
from keeperlog.projections.scene_text import map_text, roster_text
from keeperlog.projections.text import Line, line, paragraphs
from keeperlog.projections.wording import say
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Entry

FAREWELLS = ("quit", "exit", "やめる", "閉じる")  # 終了 is taken: it ends the combat
_NOTHING_THERE_YET = ("store.no_combat", "store.missing")
_MOST_NEWS = 20


def is_farewell(typed: str) -> bool:
    return fold(typed) in FAREWELLS


class Seat:
    def __init__(self, invocation: Invocation, log: Keeperlog) -> None:
        self.invocation, self.log = invocation, log
        self.session = log._session
        self.seen: int | None = None  # the last entry that was shown
        self._version = 0
        self._drawn: list[Line] = []
        self._round: int | None = None
        try:
            self.session.bind()  # now, so that no other process can choose for us
        except Refusal as refusal:
            if invocation.combat or refusal.reason not in _NOTHING_THERE_YET:
                raise
        self.catch_up()

    @property
    def combat(self) -> Combat | None:
        return self.session.combat if self.session.has_combat else None

    @property
    def combat_id(self) -> str | None:
        return self.combat.id if self.combat else None

    @property
    def state(self) -> State:
        """It still holds the keeper's secrets: what is shown of it goes through a projection."""
        return self.combat.state if self.combat else NOTHING_YET

    @property
    def behind(self) -> bool:
        return self.combat is not None and self.combat.version != self._version

    def catch_up(self) -> None:
        """For a combat that was only now taken up, of which nothing is news."""
        if self.combat:
            self._version, self.seen = self.combat.version, self.combat.last_entry
        self._drawn, self._round = [], None

    def news(self, *, own: int | None = None) -> list[Line]:
        """What was written since this was last asked. Entries up to number `own` were played here."""
        if not (combat := self.combat):
            return []
        lang, viewer = self.invocation.lang, self.invocation.viewer
        known, fresh = own or self.seen or 0, deque[Entry](maxlen=_MOST_NEWS)
        for entry in combat.appended(self._version):
            self._version, self.seen = entry.node, max(self.seen or 0, entry.number)
            if entry.number > known and entry.revision == 1:
                fresh.append(entry)
        # The players may look back only at what stands.
        shown = (entry for entry in fresh if viewer == "keeper" or not entry.depth or combat.in_force(entry))
        views = views_of(combat.replay(shown), viewer, lang)
        told = [each for view in views for each in entry_text(view, lang, awaited=False)]
        return [line(say(lang, "play.elsewhere"), style="warn"), *told] if told else []

    def board(self, columns: int) -> list[Line]:
        """The grid if it has changed since it was last drawn, and the roster when a round begins."""
        lang = self.invocation.lang
        scene = scene_of(self.state, self.invocation.viewer)
        grid = map_text(scene, lang, columns)
        roster = roster_text(scene, lang) if scene.round != self._round else []
        lines = paragraphs(grid if grid != self._drawn else [], roster)
        self._drawn, self._round = grid, scene.round
        return lines
