"""What the `Board`s of both games do alike."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

import flet as ft

from virage_client.boards.mille_bornes_common import animation, choices, wording
from virage_client.boards.mille_bornes_common.art.cards import ATTACK_MARK, COUP_FOURRE_MARK
from virage_client.boards.mille_bornes_common.table import CardView, Table, TableScene
from virage_client.boards.protocol import AnimationStep, Board, Scene, Tip
from virage_engine.mille_bornes_common.events import Drew
from virage_engine.narration import People, log_sentence
from virage_engine.texts import GameTexts

Options = TypeVar("Options")
View = TypeVar("View", bound=CardView)


class CardBoard(Board[Options, Any, View | Table[View], Any], Generic[Options, View]):
    """The steps of its animations are tables, so a table may come wherever a view does."""

    figures: Sequence[str]
    """The engine's, in the order to show them."""

    @staticmethod
    @abstractmethod
    def texts(language: str) -> GameTexts: ...

    @abstractmethod
    def table_of(self, view: View) -> Table[View]: ...

    @abstractmethod
    def draw_table(self, scene: TableScene) -> ft.Control: ...

    def teams(self, seats: int) -> Sequence[int]:
        """The car that each seat drives, at a table of that size."""
        return range(seats)

    def table(self, view: View | Table[View]) -> Table[View]:
        return view if isinstance(view, Table) else self.table_of(view)

    def draw(self, scene: Scene[Any, Any, Any]) -> ft.Control:
        return self.draw_table(
            replace(scene, view=self.table(scene.view), all_views=[*map(self.table, scene.all_views)])
        )

    def animate(self, view: View | Table[View], event: Any) -> Sequence[AnimationStep[Any]]:
        return animation.animate(self.table(view), event, self.look.reduced_motion)

    def prompt(self, view: View | Table[View], moves: Sequence[Any]) -> str:
        return choices.prompt(self.table(view), moves, self.t)

    def tips(self, view: View | Table[View], moves: Sequence[Any]) -> Sequence[Tip]:
        return choices.tips(self.table(view), moves, self.t)

    def log_line(self, event: Any, names: Sequence[str]) -> str | None:
        return log_sentence(self.texts(self.t.language), event, People(names, self.teams(len(names))))

    def recap(
        self, events: Sequence[Any], views: Sequence[View | Table[View]], names: Sequence[str]
    ) -> Sequence[str]:
        """The log lines of one move, followed by the cards that were drawn after it, where `views` reveal them."""
        t, lines = self.t, [*super().recap(events, views, names)]
        for table in map(self.table, views):
            if table.seat is not None and table.hand and (count := events.count(Drew(table.seat))):
                cards = t.join_list([wording.card_name(card, t) for card in table.hand[-count:]])
                lines.append(t("recap.drew", name=names[table.seat], cards=cards))
        return lines

    def move_text(self, move: Any, view: View | Table[View], names: Sequence[str]) -> str:
        return wording.move_text(move, self.table(view), names, self.t)

    def highlight_picture(self, kind: str) -> str:
        return COUP_FOURRE_MARK if kind == "coup_fourre" else ATTACK_MARK

    def figure_lines(self, figures: dict[str, int]) -> Sequence[tuple[str, str]]:
        return [(self.t(f"figure.{name}"), str(figures.get(name, 0))) for name in self.figures]
