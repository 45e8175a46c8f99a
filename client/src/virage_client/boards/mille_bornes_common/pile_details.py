"""The panel that opens on tapping the memo card, the discards or the shoe."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from virage_client.boards.mille_bornes_common.art.cards import small_face
from virage_client.boards.mille_bornes_common.centre import Pile
from virage_client.boards.mille_bornes_common.table import TableScene
from virage_client.boards.mille_bornes_common.wording import card_name
from virage_client.ui.look import Look
from virage_client.ui.theme import MARGIN, SCRIM, SMALL
from virage_client.ui.widgets.buttons import Action, IconButton
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, equal_row, grow, row
from virage_client.ui.widgets.text import heading, labelled, text
from virage_engine.mille_bornes_common.cards import MEMO, Card

_WIDEST = 440
_MEMO_HEIGHT = 440


def memo(look: Look) -> ft.Control:
    """Each hazard, with its remedy and its safety."""
    t, palette = look.t, look.palette
    kinds = {"hazard": palette.bad, "remedy": palette.good, "safety": palette.info}

    def entry(card: Card) -> ft.Control:
        name = text(card_name(card, t), SMALL - 1.5, palette.ink, lines=2, expand=True, tight=True)
        return row(picture(small_face(card), 32, 45), name, gap=5)

    def line(cards: tuple[Card, Card, Card]) -> ft.Control:
        label = t("memo.line", **{kind: card_name(card, t) for kind, card in zip(kinds, cards, strict=True)})
        return labelled(label, row(*(grow(entry(card)) for card in cards), gap=3))

    titles = equal_row(
        *(text(t(f"kind.{kind}"), SMALL + 1, colour, bold=True) for kind, colour in kinds.items())
    )
    return column(titles, *map(line, MEMO), gap=6)


def _discards(discards: Sequence[Card], deck: Sequence[Card], look: Look) -> ft.Control:
    t, counts = look.t, Counter(discards)
    if not counts:
        return text(t("table.no_discards"), colour=look.palette.muted)

    def tally(card: Card) -> ft.Control:
        share = f"{counts[card]}/{deck.count(card)}"
        label = t("table.discarded", card=card_name(card, t), count=counts[card], copies=deck.count(card))
        return labelled(
            label, column(picture(small_face(card), 44, 62), text(share, SMALL), gap=2, centred=True)
        )

    return ft.Row([tally(card) for card in Card if counts[card]], wrap=True, spacing=8, run_spacing=8)


def pile_details(
    pile: Pile, deck: Sequence[Card], shoe_note: str, scene: TableScene, look: Look, on_close: Action
) -> ft.Control:
    if pile == "shoe":
        count = text(look.t("table.shoe_label", count=scene.view.shoe), bold=True)
        content: ft.Control = column(count, text(shoe_note))
    else:
        content = memo(look) if pile == "memo" else _discards(scene.view.discards, deck, look)
    return close_up(look.t(f"table.{pile}"), content, _MEMO_HEIGHT, scene, look, on_close)


def close_up(
    name: str,
    content: ft.Control,
    tallest: float,
    scene: TableScene,
    look: Look,
    on_close: Action,
    footer: ft.Control | None = None,
) -> ft.Control:
    """A panel over the table, where play continues. A tap outside closes it, as does Back.

    It scrolls on a table that is less high than `tallest`.
    """
    body = column(content)
    if scene.height < tallest:
        body.scroll, body.expand = ft.ScrollMode.AUTO, True
    title = row(grow(heading(name, 20)), IconButton("close", look.t("close"), on_close))
    card = ft.Container(
        column(title, body, footer, gap=0),
        width=min(scene.width - MARGIN, _WIDEST),
        padding=ft.Padding(12, 4, 8, 14),
        bgcolor=look.palette.panel,
        border_radius=18,
    )
    scrim = ft.Container(bgcolor=SCRIM, on_click=lambda: on_close(), width=scene.width, height=scene.height)
    middle = ft.Container(card, alignment=ft.Alignment.CENTER, padding=ft.Padding.symmetric(vertical=6))
    return ft.Stack(
        [ft.Semantics(content=scrim, exclude_semantics=True), middle], width=scene.width, height=scene.height
    )
