"""The panel that opens on tapping the memo card, the discards or the shoe."""

from collections import Counter

import flet as ft

from virage_client.boards.mille_bornes.action_bar import TableScene
from virage_client.boards.mille_bornes.art.cards import small_face
from virage_client.boards.mille_bornes.centre import Pile
from virage_client.boards.mille_bornes.wording import card_name
from virage_client.ui.look import Look
from virage_client.ui.theme import MARGIN, SCRIM, SMALL
from virage_client.ui.widgets.buttons import Action, IconButton
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, equal_row, grow, row
from virage_client.ui.widgets.text import heading, labelled, text
from virage_engine.mille_bornes.cards import COPIES, MEMO, Card
from virage_engine.mille_bornes.view import View

_WIDEST = 440
_TALLEST = 440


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


def _discards(view: View, look: Look) -> ft.Control:
    t, counts = look.t, Counter(view.discards)
    if not counts:
        return text(t("table.no_discards"), colour=look.palette.muted)

    def tally(card: Card) -> ft.Control:
        share = f"{counts[card]}/{COPIES[card]}"
        label = t("table.discarded", card=card_name(card, t), count=counts[card], copies=COPIES[card])
        return labelled(
            label, column(picture(small_face(card), 44, 62), text(share, SMALL), gap=2, centred=True)
        )

    return ft.Row([tally(card) for card in Card if counts[card]], wrap=True, spacing=8, run_spacing=8)


def _shoe(view: View, look: Look) -> ft.Control:
    ending = "table.shoe_plays_out" if view.options.play_out else "table.shoe_ends"
    return column(
        text(look.t("table.shoe_label", count=view.shoe), bold=True),
        text(look.t(ending, count=view.shoe_distance_at_most)),
    )


def pile_details(pile: Pile, scene: TableScene, look: Look, on_close: Action) -> ft.Control:
    """A panel over the table, where play continues. A tap outside closes it, as does Back."""
    content = memo(look) if pile == "memo" else (_shoe if pile == "shoe" else _discards)(scene.view, look)
    body = column(content)
    if scene.height < _TALLEST:
        body.scroll, body.expand = ft.ScrollMode.AUTO, True
    title = row(grow(heading(look.t(f"table.{pile}"), 20)), IconButton("close", look.t("close"), on_close))
    card = ft.Container(
        column(title, body, gap=0),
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
