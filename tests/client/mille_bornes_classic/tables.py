"""The classic game's table, drawn with no browser."""

from tests.client.mille_bornes import races
from virage_engine.mille_bornes_classic.game import GAME


class Table(races.Table):
    game = GAME

    def button_of(self, identifier):
        """Its accessible name."""
        return next(each.label for each in self.controls if getattr(each, "identifier", None) == identifier)


def board(language="en", **look):
    return races.board(language, GAME, **look)


def match(seats, seed, **options):
    return races.race(seats, seed, GAME, **options)
