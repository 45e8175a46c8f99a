from litestar import Controller, get

from virage_api.domain.games.schemas import Game, GameList
from virage_engine.registry import all_games

_GAMES = GameList([Game.of(game) for game in all_games()])


class GameController(Controller):
    tags = ("server",)

    @get("/games")
    async def list_games(self) -> GameList:
        """List the games"""
        return _GAMES
