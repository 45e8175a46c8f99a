"""A device with no screen, for testing what lies under the app."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from virage_client.device import Device, Storage, bot_search
from virage_client.device.listeners import Listeners
from virage_client.device.visibility import Visibility


class BareHost:
    languages = ("en-GB",)
    prefers_reduced_motion = installs_apart = False
    passkeys = notifier = None

    def __init__(self, origin=None, disk=None):
        self.origin = origin
        self.disk = {} if disk is None else disk
        self.other_tabs = []
        self.storage = Storage(self.disk, self._write)
        self.resumed = Listeners()
        self.visibility = Visibility()
        self.searches = 0

    def _do_nothing(self, *_):
        pass

    ready = rewind = replace_address = set_language = vibrate = play = keep_awake = share_in_tap = _do_nothing
    keep_storage = _do_nothing

    async def search_move(self, search):
        self.searches += 1
        return bot_search.run_search(search)

    def _write(self, key, text):
        if text is None:
            del self.disk[key]
        else:
            self.disk[key] = text
        for tab in self.other_tabs:
            asyncio.get_running_loop().call_soon(tab.storage.receive, key, text)


def bare_device(origin=None, disk=None, transport=None):
    return Device(BareHost(origin, disk), transport)


class Reader:
    """Takes a connection's updates as a screen would, and remembers them."""

    def __init__(self, updates):
        self._updates = updates
        self.seen = []

    async def until(self, wanted=lambda update: True):
        async with asyncio.timeout(60):
            async for update in self._updates:
                self.seen.append(update)
                if wanted(update):
                    return update
        raise AssertionError("the updates ended")

    async def my_turn(self):
        return (await self.until(lambda up: up.match and (up.match.legal_moves or up.match.ended))).match

    @property
    def events(self):
        return [event for update in self.seen if update.match for event in update.match.events]


@asynccontextmanager
async def reading(connection):
    async with aclosing(connection.watch()) as updates:
        yield Reader(updates)
