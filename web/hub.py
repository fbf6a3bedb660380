"""Tells every open page of each change. One thread watches the store, and a change is projected once for each view."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from threading import Event, Lock, Thread

import msgspec
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from keeperlog.app.client import Client
from keeperlog.app.feed import Feed
from keeperlog.domain.refusal import Refusal
from keeperlog.projections.readers.moment import News
from keeperlog.projections.views.scene import scene_of
from keeperlog.projections.wording import Lang
from keeperlog.web.frames import frame_of
from keeperlog.web.messages import Change, Frame
from keeperlog.web.seats import Seat
from keeperlog.web.timeline import logged_of

_WATCH = 0.25  # seconds between looks at whether to stop; a change ends the wait at once
_HEARTBEAT = 15.0
_BACKLOG = 64  # changes that a watcher may fall behind by before it is cut off, to resume
_MOST_NEWS = 200  # entries in one change; past it, fetching the log is quicker

_logger = logging.getLogger(__name__)


class _Watcher:
    """One open stream. It belongs to the event loop."""

    def __init__(self) -> None:
        self.queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.cut_off = False

    def send(self, message: bytes | None) -> None:
        if not self.cut_off:
            self.cut_off = message is None or self.queue.qsize() >= _BACKLOG
            self.queue.put_nowait(None if self.cut_off else message)


class _Channel:
    """All who watch from one seat in one language."""

    def __init__(self, seat: Seat, lang: Lang, loop: asyncio.AbstractEventLoop) -> None:
        self.seat, self.lang, self._loop = seat, lang, loop
        self.watchers: set[_Watcher] = set()
        self._lock = Lock()
        self._feed: Feed | None = None  # as far as the watchers have been told
        self._frame: Frame | None = None

    def join(self, watcher: _Watcher, after: int | None) -> bytes:
        """Gives what the watcher has missed, up to the very point from which it is told with the others."""
        self.publish()
        with self._lock:
            if is_first := self._feed is None or not self.watchers:
                self._feed = Feed(self.seat.reader, _MOST_NEWS)
            assert self._feed
            change = self._change(self._feed.missed(after))
            if is_first:
                self._frame = change.frame
            self.watchers.add(watcher)
            return _event(change)

    def publish(self) -> None:
        with self._lock:
            if not (self.watchers and self._feed and self._frame):
                return
            if not self._feed.behind and self._frame.scene.stale == self.seat.reader.stale:
                return
            change = self._change(self._feed.read())
            # A secret line does not so much as stir the players' stream.
            if change.entries or change.rewritten or change.frame != self._frame:
                self.send(_event(change))
            self._frame = change.frame

    def send(self, message: bytes | None) -> None:
        self._loop.call_soon_threadsafe(_deliver, tuple(self.watchers), message)

    def _change(self, news: News) -> Change:
        # A page fetches a rewritten log again, and so needs to hear only what rewrote it.
        moments = (moment for moment in news.moments if not (news.rewritten and moment.action))
        entries = [logged_of(self.seat.reader, moment, self.lang) for moment in moments]
        scene = replace(scene_of(news.state), stale=self.seat.reader.stale)
        return Change(news.last, news.rewritten, entries, frame_of(scene, self.lang, self._frame))


class Hub:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._channels: dict[str, dict[tuple[Seat, Lang], _Channel]] = {}  # by the combat's id
        self._closing = Event()
        self._thread: Thread | None = None

    def start(self) -> None:
        self._thread = Thread(target=self._watch, args=(self._client.position(),), name="keeperlog-watch", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        """Ends every stream, which would otherwise hold the server open."""
        self._closing.set()
        self._cut_off(self._channels_of(self._channels))
        if self._thread:
            await run_in_threadpool(self._thread.join)

    async def stream(self, seat: Seat, lang: Lang, after: int | None) -> AsyncIterator[bytes]:
        channels = self._channels.setdefault(seat.reader.id, {})
        channel = channels.setdefault((seat, lang), _Channel(seat, lang, asyncio.get_running_loop()))
        watcher = _Watcher()
        try:
            message: bytes | None = b"retry: 1000\n" + await run_in_threadpool(channel.join, watcher, after)
            while message is not None and not self._closing.is_set():
                yield message
                try:
                    async with asyncio.timeout(_HEARTBEAT):
                        message = await watcher.queue.get()
                except TimeoutError:
                    message = b":\n\n"
        except Refusal:
            return  # the store cannot be read: the page tries again, and its next request is told why
        finally:
            channel.watchers.discard(watcher)

    def _watch(self, position: int) -> None:
        while not self._closing.is_set():
            try:
                position, grown = self._client.wait(position, _WATCH)
            except Refusal:  # a database that is away may come back; until then no page may think itself live
                self._cut_off(self._channels_of(self._channels))
                self._closing.wait(_WATCH)
                continue
            for channel in self._channels_of(grown):
                try:
                    channel.publish()
                except Exception as error:  # one damaged combat must not silence the others
                    if not isinstance(error, Refusal):
                        _logger.exception("publishing")
                    self._cut_off([channel])

    def _channels_of(self, combats: Iterable[str]) -> list[_Channel]:
        return [channel for id in tuple(combats) for channel in tuple(self._channels.get(id, {}).values())]

    def _cut_off(self, channels: Iterable[_Channel]) -> None:
        for channel in channels:
            channel.send(None)


def _deliver(watchers: Iterable[_Watcher], message: bytes | None) -> None:
    for watcher in watchers:
        watcher.send(message)


def _event(change: Change) -> bytes:
    return b"id: %d\nevent: change\ndata: %b\n\n" % (change.last, msgspec.json.encode(change))
