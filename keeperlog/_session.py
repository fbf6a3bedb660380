"""Who is asking, and of which store and combat."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from keeperlog.domain.refusal import Invalid
from keeperlog.projections.players.hindsight import read_by
from keeperlog.projections.text import PAGE_WIDTH
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.store.combat import Combat
from keeperlog.store.entry import Progress
from keeperlog.store.store import Store


class Session(Struct):
    location: str | Path | None
    title: str | None
    lang: Lang
    viewer: Viewer
    confined: bool
    progress: Progress | None
    folder: Path | None = None  # of the script that is being run
    columns: int = PAGE_WIDTH  # for which text is laid out
    opened: Store | None = None
    bound: Combat | None = None

    def store(self, *, create: bool = False) -> Store:
        """Opened on first use, and made only for a line that puts a combat in it."""
        if self.opened is None:
            self.opened = Store.open(self.location or default_store(create), create)
        return self.opened

    @property
    def combat(self) -> Combat:
        """As this viewer may read it. Every reader gets its combat here, so that none can show the players more."""
        return read_by(self._found(), self.viewer)

    @property
    def has_combat(self) -> bool:
        return self.bound is not None

    def every_combat(self) -> list[Combat]:
        return [read_by(combat, self.viewer) for combat in self.store().combats(archived=True)]

    def bind(self) -> None:
        """Finds the combat now. From then on it stays the same, whatever another process chooses."""
        self._found()

    def seen_by(self, viewer: Viewer) -> "Session":
        return replace(self, bound=self._found(), viewer=viewer)

    def intact(self) -> "Session":
        """Of the combat up to its first damaged entry."""
        return replace(self, bound=self._found().intact())

    def path(self, file: str) -> str:
        """A file to read, which a script may keep beside itself."""
        with suppress(OSError, RuntimeError, ValueError):  # whoever opens it will say what is wrong
            if self.folder and file != "-" and (self.folder / file).exists():
                return str(self.folder / file)
            if file.startswith("~"):
                return str(Path(file).expanduser())
        return file

    def _found(self) -> Combat:
        if self.bound is None:
            self.bound = self.store().combat(self.title)
        return self.bound


def default_store(create: bool) -> Path:
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    else:
        usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
        base = os.environ.get("XDG_DATA_HOME") or usual
    try:
        path = Path(base, "keeperlog", "keeperlog.db").expanduser()
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            raise Invalid("store.no_combat")
    except (OSError, RuntimeError):
        raise Invalid("cli.no_data_folder", folder=base) from None
    return path
