"""The Python API, and the one way through for the command line, the prompt and the web table."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from keeperlog._access import check_access
from keeperlog._playing import play_command
from keeperlog._reply import Reply
from keeperlog._session import Session
from keeperlog.domain.dice import DiceWithheld, Need
from keeperlog.domain.refusal import Refusal
from keeperlog.domain.state import State
from keeperlog.notation.grammar import Statement
from keeperlog.notation.lines import Request, parse_line
from keeperlog.notation.queries import Query
from keeperlog.notation.quoting import is_blank
from keeperlog.projections.players.state import state_for
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.entry import Progress
from keeperlog.store.store import Store

__all__ = ["DiceWithheld", "Keeperlog", "Need", "Refusal", "Reply"]


class Keeperlog:
    """A store, and the combat in it that lines go to.

    Nothing is opened until a line needs it. A `confined` log keeps to one combat and touches no file, whatever a line
    says: use it for lines that come from other people.
    """

    def __init__(
        self,
        db: str | Path | Store | None = None,
        *,
        combat: str | None = None,
        lang: Lang = "en",
        viewer: Viewer = "keeper",
        confined: bool = False,
        progress: Progress | None = None,
    ) -> None:
        shared, location = (db, None) if isinstance(db, Store) else (None, db)
        self._session = Session(location, combat, lang, viewer, confined, progress, opened=shared)
        self._owns_store = shared is None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_store and self._session.opened:
            self._session.opened.close()

    @property
    def state(self) -> State:
        """The combat now, as this viewer may see it. Raises a `Refusal` if there is none."""
        return state_for(self._session.combat.state, self._session.viewer)

    def seen_by(self, viewer: Viewer, lang: Lang | None = None) -> "Keeperlog":
        """The same combat for another reader. It shares this log's store, and needs no closing."""
        other = Keeperlog(self._session.store())
        other._session = replace(self._session.seen_by(viewer), lang=lang or self._session.lang)
        return other

    def play(
        self,
        line: str | Statement,
        *,
        dry_run: bool = False,
        sheet: str | None = None,
        seen: int | None = None,
        key: str | None = None,
        withhold: Callable[[Need], bool] | None = None,
    ) -> Reply:
        """Plays any command or query. A refusal is a reply, not an exception.

        `sheet` is the text of a character sheet, for `add`. `seen` is the last entry that the sender knows of: the
        line is refused if there is a later one. A line sent again with the same `key` is played once. If `withhold`
        is true of a die that the line needs, `DiceWithheld` is raised and nothing is written.
        """
        session = self._session
        try:
            request = parse_line(line) if isinstance(line, str) else Request(line)
            statement, dry_run = request.statement, dry_run or request.dry_run
            check_access(session, statement)
            if isinstance(statement, Query):
                from keeperlog._queries import ask

                return ask(session, statement, dry_run=dry_run)
            return play_command(session, statement, dry_run=dry_run, sheet=sheet, seen=seen, key=key, withhold=withhold)
        except Refusal as refusal:
            return self._refused(refusal)

    def run(self, script: str, *, keep_going: bool = False, folder: Path | None = None) -> Iterator[tuple[int, Reply]]:
        """Plays a script as it is iterated, giving each reply with its line's number. Its files are in `folder`."""
        self._session.folder = folder
        try:
            for number, line in enumerate(script.split("\n"), 1):
                if not is_blank(line):
                    reply = self.play(line)
                    yield number, reply
                    if not reply.ok and not keep_going:
                        return
        finally:
            self._session.folder = None

    def _refused(self, refusal: Refusal) -> Reply:
        from keeperlog._refusing import explained

        return explained(self._session, refusal)
