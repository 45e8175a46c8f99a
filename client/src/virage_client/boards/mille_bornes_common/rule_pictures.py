"""The sections and illustrations from which each game makes its rules."""

from collections.abc import Iterable, Sequence

import flet as ft

from virage_client.boards.mille_bornes_common.art.cards import ASPECT, small_face
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle
from virage_client.boards.mille_bornes_common.card_controls import SIDEWAYS, card_face, placed_picture
from virage_client.boards.mille_bornes_common.centre import Circuit
from virage_client.boards.mille_bornes_common.layout import Box
from virage_client.boards.mille_bornes_common.pile_details import memo
from virage_client.boards.mille_bornes_common.wording import card_name
from virage_client.ui.look import Look
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import labelled, text
from virage_engine.mille_bornes_common.cards import COPIES, Card

_PANEL_PADDING = 28
_GAP = 4
_ARROW = 30


class RulePictures:
    def __init__(self, width: float, look: Look) -> None:
        self._width = width - _PANEL_PADDING
        self._look = look

    def section(self, name: str, illustration: ft.Control | None = None) -> ft.Control:
        t = self._look.t
        return Panel(illustration, *map(text, t(f"rules.{name}.text").split("\n")), title=t(f"rules.{name}"))

    def memo(self) -> ft.Control:
        return Panel(memo(self._look), title=self._look.t("rules.memo"))

    def cards(self, kind: Iterable[Card]) -> ft.Control:
        """Side by side, each with its number of copies."""
        t, width = self._look.t, min((self._width - 4 * _GAP) / 5, 84)

        def counted(card: Card) -> ft.Control:
            copies = text(f"× {COPIES[card]}", SMALL, self._look.palette.muted)
            label = t("rules.copies", card=card_name(card, t), count=COPIES[card])
            return labelled(label, column(card_face(card, width, t), copies, gap=2, centred=True))

        return _abreast(*map(counted, kind))

    def one_after_another(self, *cards: Card, last_sideways: bool = False) -> ft.Control:
        t, arrows = self._look.t, (len(cards) - 1) * (_ARROW + 2 * _GAP)
        width = min((self._width - arrows) / len(cards), 80)
        *faces, last = (card_face(card, width, t) for card in cards)
        if last_sideways:
            turned = ft.Container(last, rotate=SIDEWAYS)
            last = ft.Container(turned, width=width * ASPECT, alignment=ft.Alignment.CENTER)
        story = [part for face in faces for part in (face, icon("next", self._look.palette.muted, _ARROW))]
        return labelled(", ".join(card_name(card, t) for card in cards), _abreast(*story, last))

    def mid_race(self, cars: Sequence[tuple[Vehicle, int]], goal: int) -> ft.Control:
        width = self._width
        circuit = Box(0, 0, width, min(width * 0.62, 260))
        x, y = circuit.centre
        fan = [
            placed_picture(
                small_face(card),
                Box.card(x + side * circuit.height * 0.2, y + 4 + 5 * abs(side), circuit.height * 0.42),
                side / 5,
            )
            for side, card in enumerate((Card.RED_LIGHT, Card.KM200, Card.DRIVING_ACE), start=-1)
        ]
        return ft.Stack(
            [Circuit(circuit, tuple(cars), goal, self._look), *fan], width=width, height=circuit.height
        )


def _abreast(*controls: ft.Control) -> ft.Control:
    return ft.Row(list(controls), spacing=_GAP, alignment=ft.MainAxisAlignment.CENTER)
