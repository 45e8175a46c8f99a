"""The tables that these tests sit at."""

from virage_engine.registry import GAME_IDS, get_game

TABLES = [(game, seats) for game in GAME_IDS for seats in get_game(game).seat_counts]
SHORT = {"mille-bornes": {}, "scrap-racer": {"laps": 1}, "mille-bornes-classic": {"target_points": 1}}
"""Options for a quick match."""


def any_legal(mask, random):
    return random.choice(mask.nonzero()[0].tolist())
