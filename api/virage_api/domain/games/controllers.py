from typing import Annotated

from litestar import Controller, get
from litestar.params import FromPath, QueryParameter

from virage_api.domain.games.schemas import Game, GameId, GameList
from virage_api.lib.problems import Code, ProblemError
from virage_engine.registry import UnknownGameError, all_games, get_game
from virage_engine.texts import GameTexts, Language, game_texts

_LAST_VERSION = 9999
_GAMES = GameList([Game.of(game) for game in all_games()])


class GameController(Controller):
    tags = ("server",)

    @get("/games")
    async def list_games(self) -> GameList:
        """List the games"""
        return _GAMES

    @get("/games/{game:str}/texts", errors=[Code.NOT_FOUND])
    async def get_game_texts(
        self,
        game: FromPath[GameId],
        lang: Annotated[Language, QueryParameter(description="English by default.")] = Language.EN,
        rules_version: Annotated[
            int | None,
            QueryParameter(ge=1, le=_LAST_VERSION, description="A match's. By default, the newest."),
        ] = None,
    ) -> GameTexts:
        """Get a game's words

        The app's own names for the game's ids, and its sentences for every event, refusal and ending.
        """
        try:
            return game_texts(get_game(game, rules_version), lang)
        except UnknownGameError as error:
            raise ProblemError(Code.NOT_FOUND, str(error)) from None
