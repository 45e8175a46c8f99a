"""The `Board` for Mille Bornes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import flet as ft

from virage_client.boards.mille_bornes import animation, choices, wording
from virage_client.boards.mille_bornes.art.cards import ATTACK_MARK, COUP_FOURRE_MARK
from virage_client.boards.mille_bornes.art.pawns import pawn, pawn_colour
from virage_client.boards.mille_bornes.board_view import BoardView
from virage_client.boards.mille_bornes.rules import rules
from virage_client.boards.protocol import AnimationStep, Board, Scene, Tip
from virage_client.ui.widgets.fields import Choice, Toggle
from virage_client.ui.widgets.layout import column
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import Move
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.view import View

_SWITCHES = ("open_start", "strict_discard", "play_out")
_FIGURES = ("km", "reached_1000", "coups_fourres", "safeties", "attacks_made", "attacks_taken")


class MilleBornesBoard(Board[Options, Move, View, Event]):
    def draw(self, scene: Scene[Move, View, Event]) -> ft.Control:
        return BoardView(scene, self.look)

    def animate(self, view: View, event: Event) -> Sequence[AnimationStep[View]]:
        return animation.animate(view, event, self.look.reduced_motion)

    def prompt(self, view: View, moves: Sequence[Move]) -> str:
        return choices.prompt(view, moves, self.t)

    def tips(self, view: View, moves: Sequence[Move]) -> Sequence[Tip]:
        return choices.tips(view, moves, self.t)

    def log_line(self, event: Event, names: Sequence[str]) -> str | None:
        return wording.log_line(event, names, self.t)

    def recap(self, events: Sequence[Event], views: Sequence[View], names: Sequence[str]) -> Sequence[str]:
        return wording.recap(events, views, names, self.t)

    def move_text(self, move: Move, view: View, names: Sequence[str]) -> str:
        return wording.move_text(move, names, self.t)

    def score(self, view: View, seat: int) -> str:
        return self.t("card.km", km=view.players[seat].distance)

    def highlight_picture(self, kind: str) -> str:
        return COUP_FOURRE_MARK if kind == "coup_fourre" else ATTACK_MARK

    def figure_lines(self, figures: dict[str, int]) -> Sequence[tuple[str, str]]:
        return [(self.t(f"figure.{name}"), str(figures.get(name, 0))) for name in _FIGURES]

    def piece_note(self, piece: str) -> str:
        return self.t(f"pawn.{piece}")

    def piece_picture(self, piece: str) -> str:
        return pawn(piece)

    def piece_colour(self, piece: str) -> str:
        return pawn_colour(piece)

    def options_form(self, options: Options, seats: int, on_change: Callable[[Options], None]) -> ft.Control:
        t = self.t

        def switch(name: str) -> ft.Control:
            def change(on: bool) -> None:
                on_change(replace(options, **{name: on}))

            return Toggle(t(f"option.{name}"), getattr(options, name), change, note=t(f"option.{name}.note"))

        starters: dict[int | None, str] = {None: t("option.random")}
        starters |= {seat: t("option.seat", number=seat + 1) for seat in range(seats)}
        first_seat = Choice(
            t("option.first_seat"),
            starters,
            options.first_seat,
            lambda seat: on_change(replace(options, first_seat=seat)),
            note=t("option.first_seat.note"),
            per_row=len(starters),
        )
        return column(*map(switch, _SWITCHES), first_seat, gap=12)

    def options_summary(self, options: Options) -> Sequence[str]:
        summary = [self.t(f"option.{name}") for name in _SWITCHES if getattr(options, name)]
        if options.first_seat is not None:
            summary.append(self.t("option.seat_starts", number=options.first_seat + 1))
        return summary

    def rules(self, width: float) -> Sequence[ft.Control]:
        return rules(width, self.look)


BOARD = MilleBornesBoard
