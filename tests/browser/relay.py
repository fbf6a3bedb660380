"""A proxy on loopback in front of a test's server, which can fail as a network does."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\ncontent-length: 11\r\nconnection: close\r\n\r\nBad Gateway"


class Relay:
    def __init__(self, port):
        self._behind = port
        self.silent = False  # connections stay open, and nothing comes through
        self.failing = None  # requests with this in their address are answered 502

    def link(self, client):
        return client.link.replace(f":{self._behind}/", f":{self.port}/")

    async def connect(self, page, to_page):
        with suppress(OSError, asyncio.CancelledError):
            server, to_server = await asyncio.open_connection("127.0.0.1", self._behind)
            await asyncio.gather(self._carry(page, to_server, to_page), self._carry(server, to_page))
        to_page.close()

    async def _carry(self, source, onward, back=None):
        dead = False
        try:
            while data := await source.read(1 << 16):
                dead |= self.silent
                if back and self.failing and self.failing.encode() in data.partition(b"\r\n")[0]:
                    back.write(_BAD_GATEWAY)
                    return
                if not dead:
                    onward.write(data)
        finally:
            onward.close()


@contextmanager
def relaying(port):
    relay, loop = Relay(port), asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    async def close():
        listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    listener = run(asyncio.start_server(relay.connect, "127.0.0.1", 0))
    relay.port = listener.sockets[0].getsockname()[1]
    try:
        yield relay
    finally:
        run(close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
