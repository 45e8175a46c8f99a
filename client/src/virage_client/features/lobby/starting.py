"""Starts a new match, online or on the device, and opens it."""

from collections.abc import Sequence

from virage_client.api import NewMatch
from virage_client.app.context import App
from virage_client.app.navigation import match_route
from virage_client.connection import OfflineMatches
from virage_client.features.lobby.creation import Creations


async def start_online(app: App, new: NewMatch) -> None:
    creations = Creations(app.device)
    match = await app.request_as_player(lambda _: creations.create(new))
    app.go(match_route(match.id))
    await creations.withdraw()


async def start_on_device(app: App, new: NewMatch, names: Sequence[str]) -> None:
    creations = Creations(app.device)
    app.go(match_route(OfflineMatches(app.device.storage).create(new, names)))
    creations.give_up()
    await creations.withdraw()
