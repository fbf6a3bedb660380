"""What one run of the command line was asked for."""

from msgspec import Struct

from keeperlog.api import Keeperlog, Reply
from keeperlog.cli.console import Console
from keeperlog.notation.usage import Usage
from keeperlog.projections.viewer import Viewer
from keeperlog.projections.wording import Lang


class Invocation(Struct):
    console: Console
    lang: Lang
    db: str | None = None
    combat: str | None = None
    viewer: Viewer = "keeper"

    def open(self) -> Keeperlog:
        log = Keeperlog(self.db, combat=self.combat, lang=self.lang, viewer=self.viewer, progress=self.console.progress)
        log._session.columns = self.console.columns
        return log


def exit_status(reply: Reply) -> int:
    return 0 if reply.ok else 2 if isinstance(reply.refusal, Usage) else 1
