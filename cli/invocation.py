"""What one run of the command line was asked for."""

from contextlib import AbstractContextManager, closing

from msgspec import Struct

from keeperlog.app.client import Client
from keeperlog.app.principal import Principal
from keeperlog.app.reply import Reply
from keeperlog.cli.console import Console
from keeperlog.notation.usage import Usage
from keeperlog.projections.readers.moment import Viewer
from keeperlog.projections.wording import Lang
from keeperlog.web import replay_page


class Invocation(Struct):
    console: Console
    lang: Lang
    db: str | None = None
    combat: str | None = None
    viewer: Viewer = "keeper"

    def open(self) -> AbstractContextManager[Client]:
        client = Client.open(
            self.db, self.combat, self.lang, Principal(self.viewer), replay_page, self.console.progress
        )
        client.fit(self.console.columns)
        return closing(client)


def exit_status(reply: Reply[object]) -> int:
    return 0 if reply.ok else 2 if isinstance(reply.refusal, Usage) else 1
