"""Prints what the app sends to Flutter over a short tour: `python -m tests.client.flet_patches.traffic [patched]`."""

import asyncio
import sys
from unittest.mock import patch

import msgpack

from tests.support.devices import bare_device
from virage_client.api import NewMatch
from virage_client.connection import OfflineMatches
from virage_client.flet_patches import patch_flet
from virage_engine.registry import GAME_IDS

QUIET_TURNS = 200


def canonical(value):
    """The order of an object's keys means nothing to Flutter."""
    if isinstance(value, dict):
        return {key: canonical(value[key]) for key in sorted(value, key=str)}
    return [canonical(item) for item in value] if isinstance(value, list) else value


def changes(tree, operations):
    """Each with its whole path. Those on one control may come in any order."""

    def paths(node, path):
        yield node[0], path
        for step, child in node[1].items() if node[1:] else ():
            yield from paths(child, (*path, step))

    places = dict(paths(tree, ()))
    return sorted(
        repr((places[at], kind, *canonical(rest[:1] if kind == 3 else rest)))
        for kind, at, *rest in operations
    )


async def tour():
    from flet.controls.base_control import BaseControl
    from flet.controls.context import _context_page
    from flet.messaging.connection import Connection
    from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
    from flet.messaging.session import Session
    from flet.pubsub.pubsub_hub import PubSubHub

    from virage_client.app import main

    def on_the_wire(value):
        packed = msgpack.packb(value, default=configure_encode_object_for_msgpack(BaseControl))
        return msgpack.unpackb(packed, strict_map_key=False)

    class Printer(Connection):
        def send_message(self, message):
            assert message.action is not MessageAction.SESSION_CRASHED, message.body
            if message.action is MessageAction.PATCH_CONTROL:
                tree, *operations = on_the_wire(message.body.patch)
                print(message.body.id, *changes(tree, operations), sep="\n")

    async def settle(step):
        for _ in range(QUIET_TURNS):
            await asyncio.sleep(0)
        print(step, "mounted:", sorted(session.index))

    connection = Printer()
    connection.loop, connection.pubsubhub = asyncio.get_running_loop(), PubSubHub()
    connection.loop.time = lambda: 0  # No timer fires, so a slow run sends the same as a quick one.
    session = Session(connection)
    _context_page.set(session.page)
    on_the_wire(session.get_page_patch())
    device = bare_device()
    device.storage.set("preferences.v1", {"name": "Zoé", "reduced_motion": True})
    running = []
    with (
        patch.object(main, "open_device", return_value=device),
        patch.object(main, "App", side_effect=lambda *a, new=main.App: running.append(new(*a)) or running[0]),
    ):
        await main.main(session.page)
    await settle("home")
    for route in routes(device):
        running[0].go(route)
        await settle(route)
        for control in list(session.index.values()):
            if (getattr(control, "identifier", None) or "").startswith(("card-", "track-")):
                await session.dispatch_event(control.content._i, "click", None)
                await settle(control.identifier)


def routes(device):
    yield "/settings"
    for number, game in enumerate(GAME_IDS):
        yield from (f"/rules/{game}", f"/new/{game}")
        with patch("os.urandom", lambda size, fill=number: bytes([fill] * size)):
            new = NewMatch(game, 3, bots=["rookie"] * 2, bot_delay_ms=3_600_000)
            match_id = OfflineMatches(device.storage).create(new, ["Zoé"])
        yield f"/match/{match_id}"


if __name__ == "__main__":
    if sys.argv[1:]:
        patch_flet()
    asyncio.run(tour())
