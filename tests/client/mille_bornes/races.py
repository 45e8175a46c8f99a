"""The real table's controls with no browser: what a screen reader would find, and what a tap does."""

import asyncio
import random
from dataclasses import fields, replace

import flet as ft
from flet.components.component import Component, Renderer

from virage_client.boards.protocol import Scene
from virage_client.boards.registry import get_board
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look, LookContext
from virage_engine.game import Setup
from virage_engine.mille_bornes.game import GAME

NAMES = ["Zoé", "Max", "Léa", "Ugo", "Eva", "Tom"]


def board(language="en", game=GAME, **look):
    return get_board(game.id, Look(Texts(language), **look))


def race(seats, seed, game=GAME, always=None, **options):
    """Each state of a lively race, with the events that led to it. It is one state, changed in place."""
    state, events = game.start(Setup(seats, game.types.options(**options), f"{seed:064x}"))
    chance = random.Random(seed)
    yield state, events
    while (seat := game.to_act(state)) is not None:
        bot = game.levels["rookie" if seat % 2 else "standard"].bot
        moves = game.legal_moves(state)
        move = bot.choose(game.view(state, seat), moves, (), chance)
        yield state, game.apply(state, always if always in moves else move)


def walk(control):
    if isinstance(control, Component):
        control.before_update()
        yield from walk(control._b)
    elif isinstance(control, list):
        for each in control:
            yield from walk(each)
    elif isinstance(control, ft.Control):
        yield control
        for field in fields(control):
            if field.name in ("content", "controls"):
                yield from walk(getattr(control, field.name))


class Drawn:
    def __init__(self, draw, look):
        self._root = Renderer().render(lambda: LookContext(look, draw))
        self.controls = list(walk(self._root))

    @property
    def words(self):
        return " | ".join(control.value for control in self.controls if isinstance(control, ft.Text))

    @property
    def labels(self):
        return [each.label for each in self.controls if isinstance(each, ft.Semantics) and each.label]

    def tap(self, name):
        """By its accessible name or its identifier."""
        named = [each for each in self.controls if isinstance(each, ft.Semantics)]
        (button,) = [each for each in named if name in (each.label, each.identifier)]
        handler = next(each.on_click for each in walk(button) if getattr(each, "on_click", None))
        asyncio.run(handler())
        self.controls = list(walk(self._root))
        return self


class Table(Drawn):
    game = GAME

    def __init__(self, state, seat=0, language="en", size=(390, 788), **more):
        game, self.moved, self.said = self.game, [], []
        moves = game.legal_moves(state) if game.to_act(state) == seat else ()
        scene = Scene(
            game.view(state, seat),
            NAMES[: len(game.standings(state))],
            *size,
            game.to_act(state),
            moves,
            self.moved.append,
            self.said.append,
        )
        drawer = board(language, game)
        self._board, self._scene = drawer, replace(scene, **more)
        super().__init__(self._draw, drawer.look)

    def _draw(self):
        self._component = self._board.draw(self._scene)
        return self._component

    def show(self, state, seat):
        """Go on to another position. The board keeps its own state, as it does on the screen."""
        moves = self.game.legal_moves(state) if self.game.to_act(state) == seat else ()
        scene = replace(self._scene, view=self._board.table(self.game.view(state, seat)), moves=moves)
        self._component.args = (scene, self._board.look)
        self.controls = list(walk(self._root))
        return self

    def every_move(self, hand):
        """Tap each card, and each button that it brings up."""
        for card in dict.fromkeys(hand):
            idle = set(self.labels)
            for button in [label for label in self.tap(f"card-{card}-0").labels if label not in idle]:
                self.tap(button).tap(f"card-{card}-0")
            self.tap(f"card-{card}-0")
        return self.moved
