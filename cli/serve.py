"""`keeperlog serve`: the table in a browser."""

import gc
from contextlib import suppress
from functools import partial

from keeperlog.app.reply import Reply, refused
from keeperlog.cli.invocation import Invocation
from keeperlog.domain.refusal import Unavailable
from keeperlog.notation.queries import Serve
from keeperlog.projections.text.layout import BLANK, Line, Span, indented, line, table
from keeperlog.projections.wording import Lang, say
from keeperlog.web.server import LOOPBACK, Links, Server


def main(invocation: Invocation, serve: Serve) -> int:
    lang, console = invocation.lang, invocation.console
    with invocation.open() as client:
        client.principal.admit(serve)
        clients = {each.reader.id: each for each in (client, *(client.of_each_combat() if serve.all else ()))}
        exhausted = refused(Unavailable("store.no_descriptors"), lang).lines  # wording it later may need a file
        warn = partial(console.lines, exhausted, error=True)
        server = Server(client, serve.host or LOOPBACK, serve.port, warn, shared=serve.all)
        host = server.links_for(client, "host")
        links = [server.links_for(each) for each in clients.values()] if serve.all else [host]
        if serve.host:
            notices = [say(lang, "web.authors_wish"), say(lang, "web.unencrypted")]
            notices += [say(lang, "web.everywhere")] if server.everywhere else []
            console.lines([line(notice, style="warn") for notice in notices], error=True)
        data = {"keeper": links[0].keeper, "players": links[0].players, **({"combats": links} if serve.all else {})}
        data["host"] = host.keeper
        gc.freeze()  # or else each full collection walks every module, while all the pages wait
        with suppress(KeyboardInterrupt):
            console.reply(Reply(lambda: data, lambda: _links_text(links, host, lang)))
            server.serve_until_stopped()
    return 0


def _links_text(links: list[Links], host: Links, lang: Lang) -> list[Line]:
    lines = []
    for each in links:
        rows = [(say(lang, "web.keepers_link"), each.keeper), (say(lang, "web.players_link"), each.players)]
        lines += [line(Span(each.title, "heading")), *indented(table(rows)), BLANK]
    if host not in links:
        lines += [line(say(lang, "combats.hosts_link"), style="heading"), line("  ", host.keeper), BLANK]
    return [*lines, line(say(lang, "web.serving"), style="dim")]
