"""The `Board` for Scrap Racer."""

from collections.abc import Callable, Sequence

import flet as ft

from virage_client.boards.protocol import AnimationStep, Board, Tip
from virage_client.boards.scrap_racer import animation, race_options, recap, tips, wording
from virage_client.boards.scrap_racer.art import emblems, pieces, racers
from virage_client.boards.scrap_racer.art.svg import PAPER, circle, document, place
from virage_client.boards.scrap_racer.controls.board_view import BoardView
from virage_client.boards.scrap_racer.controls.common import RaceScene
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.moves import Move, Roll
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.places import Lane
from virage_engine.scrap_racer.view import Phase, View

_HIGHLIGHTS = {
    "crash": emblems.BURST,
    "duel": circle(32, 32, 29, PAPER, 4) + place(emblems.CROSSED_WRENCHES, 32, 32, 48),
    "pit": pieces.PUMP,
}
_COUNTED = ("pit_visits", "boosts_used", "bonuses_played", "scrap_dropped")


class ScrapRacerBoard(Board[Options, Move, View, Event]):
    automatic_moves = frozenset({Roll().type})

    def draw(self, scene: RaceScene) -> ft.Control:
        return BoardView(self.look, scene)

    def animate(self, view: View, event: Event) -> Sequence[AnimationStep[View]]:
        return animation.animate(view, event, reduced_motion=self.look.reduced_motion)

    def prompt(self, view: View, moves: Sequence[Move]) -> str:
        last_roll = view.last_round and view.phase in (Phase.START, Phase.ROLLING)
        return self.t(f"prompt.{view.phase}{'.last' if last_roll else ''}")

    def tips(self, view: View, moves: Sequence[Move]) -> Sequence[Tip]:
        return tips.tips(self.t, view, moves)

    def log_line(self, event: Event, names: Sequence[str]) -> str | None:
        return wording.log_line(self.t, event, names)

    def recap(self, events: Sequence[Event], views: Sequence[View], names: Sequence[str]) -> Sequence[str]:
        return recap.recap(self.t, events, views, names)

    def move_text(self, move: Move, view: View, names: Sequence[str]) -> str:
        return wording.move_text(self.t, move, view)

    def score(self, view: View, seat: int) -> str:
        """How far past the line, or short of it, each of the seat's racers is, in the order of its picks."""
        goal = view.laps * len(view.track.spaces)
        return " · ".join(
            self.t("score.home", count=racer.space)
            if racer.lane is Lane.FINISHED
            else self.t("score.short", count=goal + 1 - racer.distance)
            for racer in view.racers
            if racer.seat == seat
        )

    def highlight_picture(self, kind: str) -> str:
        return document(_HIGHLIGHTS[kind])

    def figure_lines(self, figures: dict[str, int]) -> Sequence[tuple[str, str]]:
        t = self.t

        def share(part: str, whole: str) -> str:
            some, total = figures.get(part, 0), figures.get(whole, 0)
            return (
                t("figure.share", part=some, whole=total, percent=round(100 * some / total)) if total else "0"
            )

        return [
            (t("figure.crashes"), share("crashes", "turns")),
            (t("figure.duels_won"), share("duels_won", "duels")),
            *((t(f"figure.{name}"), str(figures.get(name, 0))) for name in _COUNTED),
        ]

    def piece_name(self, piece: str) -> str:
        return self.t(f"racer.{piece}")

    def piece_note(self, piece: str) -> str:
        return wording.ability_note(self.t, Ability(piece), todays_box().numbers)

    def piece_picture(self, piece: str) -> str:
        return document(racers.pawn(piece))

    def piece_colour(self, piece: str) -> str:
        return racers.COLOURS[piece]

    def options_form(self, options: Options, seats: int, on_change: Callable[[Options], None]) -> ft.Control:
        return race_options.options_form(self.look, options, seats, on_change)

    def options_summary(self, options: Options) -> Sequence[str]:
        return race_options.options_summary(self.t, options)

    def rules(self, width: float) -> Sequence[ft.Control]:
        from virage_client.boards.scrap_racer.rules import rules_page

        return rules_page(self.look, width)


BOARD = ScrapRacerBoard
