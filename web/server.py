"""Listens on a socket, and serves combats until it is told to stop."""

import os
import socket
from ipaddress import ip_address
from urllib.parse import urlencode

import uvicorn
from msgspec import Struct

from keeperlog.app.client import Client
from keeperlog.domain.refusal import Invalid
from keeperlog.web.app import Service
from keeperlog.web.guards import Hosts
from keeperlog.web.seats import Seats

LOOPBACK = "127.0.0.1"
_PATIENCE = 3  # seconds for which a request may hold up the end


class Links(Struct, frozen=True):
    title: str
    keeper: str
    players: str


class Server(uvicorn.Server):
    """It listens from the moment it is made, so a link works as soon as it is known."""

    def __init__(self, client: Client, host: str = LOOPBACK, port: int = 0) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        everywhere = ip_address(address).is_unspecified
        own = socket.gethostname()
        name = own if everywhere else host
        self.url = f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
        self.everywhere = everywhere
        self._seats = Seats()
        hosts = Hosts([own, f"{own}.local"] if everywhere else [host, address], any_address=everywhere)
        self._service = Service(client, self._seats, hosts)
        config = uvicorn.Config(
            self._service.app,
            ws="none",
            log_level="error",
            access_log=False,  # a link holds its token
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=_PATIENCE,
        )
        super().__init__(config)

    def links_for(self, client: Client) -> Links:
        keeper, players = (f"{self.url}?{urlencode({'token': seat.token})}" for seat in self._seats.add(client))
        return Links(client.reader.title, keeper, players)

    def serve_until_stopped(self) -> None:
        with self._socket:
            self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.hub.close()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Invalid("web.bad_port", port=port)
    listener = None
    try:
        # With its protocol named, asyncio turns off the delay that would hold back each small event.
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, proto=socket.IPPROTO_TCP)[0]
        listener = socket.socket(family, kind or socket.SOCK_STREAM, protocol)
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(1024)
    except (OSError, UnicodeError) as error:
        if listener:
            listener.close()
        cause = getattr(error, "strerror", None) or str(error)
        raise Invalid("web.cannot_listen", host=host, port=port, cause=cause) from None
    return listener
