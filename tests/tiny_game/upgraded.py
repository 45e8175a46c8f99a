"""A real server that was upgraded from rules version 1 of Tiny Race to version 2, with matches under way."""

from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.api import Api
from tests.support.servers import VirageServer
from tests.tiny_game.registration import TINY_RACE, program

NAMES = ("Zoé", "Max", "Léa", "Tom")


@dataclass
class Upgraded:
    url: str
    players: list[Api]
    """By seat. The first and the third are partners."""
    playing: dict
    """A match of all four on version 1, to a goal of 7, in which nobody has moved."""
    against_a_bot: dict
    """A match of the first player's on version 1."""
    waiting: dict
    """A match of the second player's on version 1, with a free seat."""


@contextmanager
def upgraded_server(folder):
    with VirageServer(folder, program=program(newest=1)) as server:
        players = [Api.at(server.url).new_player(name) for name in NAMES]
        playing = players[0].create(TINY_RACE, 4, options={"goal": 7})
        for player in players[1:]:
            player.join(playing)
        against_a_bot = players[0].create(TINY_RACE, 2, bots=["standard"], options={"goal": 100})
        waiting = players[1].create(TINY_RACE, 2)
    with VirageServer(folder, port=server.port, program=program()) as server:
        yield Upgraded(server.url, players, playing, against_a_bot, waiting)
