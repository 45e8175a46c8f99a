"""The illustrated rules."""

from collections.abc import Iterable

import flet as ft

from virage_client.boards.mille_bornes.art.cards import ASPECT, small_face
from virage_client.boards.mille_bornes.card_controls import SIDEWAYS, card_face, placed_picture
from virage_client.boards.mille_bornes.centre import Circuit
from virage_client.boards.mille_bornes.layout import Box
from virage_client.boards.mille_bornes.pile_details import memo
from virage_client.boards.mille_bornes.wording import card_name
from virage_client.ui.look import Look
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import labelled, text
from virage_engine.mille_bornes.cards import COPIES, COVERS, CURES, KM, REMEDY_FOR, Card, Pawn

_PANEL_PADDING = 28
_GAP = 4
_MID_RACE = ((Pawn.MARIO, 625), (Pawn.LUIGI, 450), (Pawn.PEACH, 850), (Pawn.YOSHI, 150))


def rules(width: float, look: Look) -> list[ft.Control]:
    t, inner = look.t, width - _PANEL_PADDING
    card_width = min((inner - 4 * _GAP) / 5, 84)

    def section(name: str, illustration: ft.Control | None = None) -> ft.Control:
        paragraphs = t(f"rules.{name}.text").split("\n")
        return Panel(illustration, *map(text, paragraphs), title=t(f"rules.{name}"))

    def counted(card: Card) -> ft.Control:
        copies = text(f"× {COPIES[card]}", SMALL, look.palette.muted)
        label = t("rules.copies", card=card_name(card, t), count=COPIES[card])
        return labelled(label, column(card_face(card, card_width, t), copies, gap=2, centred=True))

    def cards(kind: Iterable[Card]) -> ft.Control:
        return _abreast(*map(counted, kind))

    def then(first: Card, second: Card, sideways: bool = False) -> ft.Control:
        answer = ft.Container(card_face(second, 80, t), rotate=SIDEWAYS if sideways else None)
        room = ft.Container(answer, width=80 * ASPECT if sideways else 80, alignment=ft.Alignment.CENTER)
        story = _abreast(card_face(first, 80, t), icon("next", look.palette.muted, 30), room)
        return labelled(f"{card_name(first, t)}, {card_name(second, t)}", story)

    return [
        section("goal", _mid_race(inner, look)),
        section("start", then(Card.GREEN_LIGHT, Card.KM100)),
        section("drive", cards(KM)),
        section("attack", cards(REMEDY_FOR)),
        section("remedy", cards(CURES)),
        section("safety", cards(COVERS)),
        section("coup_fourre", then(Card.FLAT_TIRE, Card.PUNCTURE_PROOF, sideways=True)),
        Panel(memo(look), title=t("rules.memo")),
        section("end"),
        section("rulings"),
    ]


def _mid_race(width: float, look: Look) -> ft.Control:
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
    return ft.Stack([Circuit(circuit, _MID_RACE, look), *fan], width=width, height=circuit.height)


def _abreast(*controls: ft.Control) -> ft.Control:
    return ft.Row(list(controls), spacing=_GAP, alignment=ft.MainAxisAlignment.CENTER)
