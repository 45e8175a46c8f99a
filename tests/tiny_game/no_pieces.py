"""Tiny Race with nothing to pick and a bot level of its own, to test the app's screens without pieces."""

from tests.tiny_game.model import Race
from tests.tiny_game.v1 import TinyRace
from virage_engine.game import NO_PIECES, Level, RandomBot


class PlainRace(TinyRace):
    id = "plain-race"
    pieces = NO_PIECES
    levels = {"standard": Level(RandomBot()), "reckless": Level(RandomBot())}  # noqa: RUF012

    def picks(self, race: Race) -> list[list[str]]:
        return [[] for _ in race.pawns]


GAME = PlainRace()
