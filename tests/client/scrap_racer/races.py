"""Races for the board to draw: every table size and track, with bots that sometimes play at random."""

from dataclasses import dataclass
from functools import cache
from itertools import chain
from random import Random

from virage_client.boards.registry import get_board
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_engine.game import Setup
from virage_engine.scrap_racer.components import TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.view import View

NAMES = ["Zoé", "Max", "Inès", "Tom", "Léa", "Sam", "Noé", "Eva"]


@dataclass
class Step:
    """One decision, as the seat that made it saw things before and after."""

    view: View
    moves: list
    events: list
    after: View

    @property
    def names(self):
        return NAMES[: len(self.view.standings)]


def board(language="en", **look):
    return get_board(GAME.id, Look(Texts(language), **look))


def race(seats, track, seed):
    state, _ = GAME.start(Setup(seats, Options(track=track), f"{seed:064x}"))
    random = Random(seed)
    while (seat := GAME.to_act(state)) is not None:
        view, moves = GAME.view(state, seat), list(GAME.legal_moves(state))
        careless = random.random() < 0.35
        move = (
            random.choice(moves) if careless else GAME.levels["standard"].bot.choose(view, moves, (), random)
        )
        events = GAME.apply(state, move)
        yield Step(view, moves, events, GAME.view(state, seat))


@cache
def steps():
    tables = [(seats, track) for seats in (2, 3, 5, 8) for track in TrackId]
    return [step for seed, table in enumerate(tables) for step in race(*table, seed)]


def first(suits):
    """From the sample or, for something rare, from further races."""
    further = (step for seed in range(100, 400) for step in race(8, TrackId.OVAL, seed))
    return next(step for step in chain(steps(), further) if suits(step))
