"""The routes that belong to no domain: the server's health, and its games."""

from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from virage_api.contract.schemas import standalone_schema
from virage_api.http.route import route
from virage_api.services import Services
from virage_api.wire import WIRES
from virage_engine.game import Pieces


class Health(Struct):
    status: Literal["ok"]


class Game(Struct):
    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    bots: Annotated[list[str], Meta(description="The levels, weakest first.")]
    pieces: Pieces
    options_schema: Annotated[dict[str, Any], Meta(description="The JSON Schema of `options`.")]


class GameList(Struct):
    items: list[Game]


@route("GET", "/health")
async def get_health() -> Health:
    """Check that the process is up"""
    return Health("ok")


@route("GET", "/ready")
async def get_readiness(services: Services) -> Health:
    """Check that both stores answer"""
    await services.store.ping()
    await services.database.ping()
    return Health("ok")


@route("GET", "/games")
async def list_games() -> GameList:
    """List the games"""
    return _games()


@cache
def _games() -> GameList:
    games = [(wire.game, standalone_schema(wire.options_request)) for wire in WIRES.values()]
    return GameList(
        [
            Game(
                game.id,
                game.name,
                game.rules_version,
                game.min_seats,
                game.max_seats,
                [*game.levels],
                game.pieces,
                options,
            )
            for game, options in games
        ]
    )


ROUTES = [get_health, get_readiness, list_games]
