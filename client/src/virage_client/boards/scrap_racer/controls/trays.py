"""The trays that open over the board: offers to choose from, or a racer's details."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, pieces, racers
from virage_client.boards.scrap_racer.art.svg import document
from virage_client.boards.scrap_racer.controls.common import RaceScene, TapHandlers, art, hint_halo, placed_in
from virage_client.boards.scrap_racer.controls.layout import Area, Layout
from virage_client.boards.scrap_racer.controls.tray_layout import (
    BORDER,
    ENTRY_PADDING,
    GAP,
    HEAD,
    NOTE_LEADING,
    NOTE_SIZE,
    PADDING,
    TITLE_SIZE,
    EntryShape,
    TrayLayout,
    lay_out_tray,
)
from virage_client.boards.scrap_racer.offers import Offer, Tray, tray_offers
from virage_client.boards.scrap_racer.queries import hand_of, is_double, markers_needed
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, RADIUS, SMALL, with_opacity
from virage_client.ui.widgets.buttons import IconButton, edge_shadow, tappable
from virage_client.ui.widgets.frame import scrolling
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import heading, name_text, text
from virage_engine.scrap_racer.view import RacerView, View

SHAPES = {
    Tray.BOOSTS: EntryShape(picture=40, least_width=160, least_height=52),
    Tray.CARDS: EntryShape(picture=46, least_width=190, least_height=58),
    Tray.TILES: EntryShape(picture=28, least_width=146, least_height=52),
}
_FACT = EntryShape(picture=32, least_width=230, least_height=40)
_SHADE = with_opacity(ASPHALT, 0.5)
"""Lighter than a sheet's, since the player chooses by what is on the track."""


class OpenTray(NamedTuple):
    controls: list[ft.Control]
    area: Area
    """All that it hides."""


def offer_tray(
    look: Look, layout: Layout, scene: RaceScene, tray: Tray, racer: RacerView, taps: TapHandlers
) -> OpenTray:
    t, shape = look.t, SHAPES[tray]
    offers = tray_offers(t, tray, scene.view, racer)
    entries = [
        _offer(look, offer, shape.picture, taps, hinted=offer.does == scene.suggested) for offer in offers
    ]
    title = t("tray.mend" if tray is Tray.BOOSTS and is_double(scene.view.dice) else f"tray.{tray}")
    placed = lay_out_tray(layout, shape, [offer.note for offer in offers])
    return _tray(look, placed, heading(title, 17), entries, taps, shaded=_hides_words(placed, layout, scene))


def _offer(look: Look, offer: Offer, size: float, taps: TapHandlers, *, hinted: bool) -> ft.Control:
    palette = look.palette
    face = ft.Container(
        _entry(look, offer.picture, offer.title, offer.note, size, dimmed=bool(offer.why_not)),
        padding=ft.Padding.symmetric(horizontal=ENTRY_PADDING),
        bgcolor=None if offer.why_not else palette.page,
        border=ft.Border.all(1.5, palette.line),
        border_radius=10,
        shadow=hint_halo(palette.info) if hinted else None if offer.why_not else edge_shadow(palette.line, 2),
        ink=True,
    )
    return tappable(face, f"{offer.title}. {offer.note}", partial(taps.take, offer), identifier=offer.id)


def _entry(look: Look, sign: str, title: str, note: str, size: float, *, dimmed: bool = False) -> ft.Control:
    """A dimmed entry fades only its picture, so that its words can still be read."""
    muted = look.palette.muted
    small = text(note, NOTE_SIZE, muted)
    small.style = ft.TextStyle(height=NOTE_LEADING, letter_spacing=0)
    name = text(title, TITLE_SIZE, muted if dimmed else None, bold=True, lines=1)
    drawn = art(sign, size)
    drawn.opacity = 0.4 if dimmed else 1
    return row(drawn, grow(column(name, small if note else None, gap=0)), gap=GAP)


def details(look: Look, layout: Layout, scene: RaceScene, racer: RacerView, taps: TapHandlers) -> OpenTray:
    t, view = look.t, scene.view
    facts = _facts(t, view, racer)
    standing = f"{t.ordinal(racer.place)} · {wording.lap_text(t, racer, view)}"
    name = name_text(scene.names[racer.seat], 17, bold=True)
    top = row(
        picture(document(racers.kart(racer.racer), *racers.KART_SIZE), 56, 42),
        grow(column(name, text(standing, SMALL, look.palette.muted), gap=0)),
    )
    placed = lay_out_tray(layout, _FACT, [note for _, _, note in facts])
    entries = [_entry(look, *fact, _FACT.picture) for fact in facts]
    return _tray(look, placed, top, entries, taps, shaded=_hides_words(placed, layout, scene))


def _facts(t: Texts, view: View, racer: RacerView) -> list[tuple[str, str, str]]:
    """A picture, a title and a note for each ability and belonging."""
    needed = markers_needed(racer, view)

    def times(name: str, count: int) -> str:
        return f"{name} ×{count}" if count > 1 else name

    facts = [
        (racers.tile(a), t(f"racer.{a}"), wording.ability_note(t, a, view.numbers)) for a in racer.abilities
    ]
    facts += [
        (pieces.boost(boost), times(t(f"boost.{boost}"), racer.boosts.count(boost)), t(f"boost.{boost}.note"))
        for boost in sorted(set(racer.boosts))
    ]
    facts.append(
        (
            pieces.MARKER,
            t("kit.markers", count=racer.markers, needed=needed),
            t("kit.markers.note", count=needed),
        )
    )
    hand = hand_of(racer, view)
    facts += [
        (
            cards.bonus_card(card),
            times(t(f"bonus.{card}"), hand.count(card)),
            wording.bonus_note(t, card, view.numbers),
        )
        for card in sorted(set(hand))
    ]
    if racer.cards > len(hand):
        facts.append((cards.BACK, t("kit.cards", count=racer.cards), ""))
    if racer.scrap:
        values = t.join_list([str(value) for value in racer.scrap])
        facts.append(
            (pieces.SCRAP, t("kit.scrap", count=len(racer.scrap)), t("kit.scrap.note", values=values))
        )
    if racer.held:
        facts.append((pieces.STOP_SIGN, t("kit.held"), t("kit.held.note")))
    return facts


def _hides_words(placed: TrayLayout, layout: Layout, scene: RaceScene) -> bool:
    """The track's only words are on the pins of a choice of stops."""
    return placed.room != layout.track or bool(scene.moves and scene.view.stops)


def _tray(
    look: Look,
    placed: TrayLayout,
    top: ft.Control,
    entries: Sequence[ft.Control],
    taps: TapHandlers,
    *,
    shaded: bool,
) -> OpenTray:
    """If `shaded`, the rest of the tray's room is darkened, and a tap there closes the tray too."""
    cells = [*map(grow, entries), *(grow() for _ in range(-len(entries) % placed.columns))]
    rows = [
        ft.Row(
            list(cells[index * placed.columns : (index + 1) * placed.columns]),
            height=height,
            spacing=GAP,
            vertical_alignment=ft.CrossAxisAlignment.STRETCH,
        )
        for index, height in enumerate(placed.row_heights)
    ]
    close = IconButton("close", look.t("close"), taps.close)
    head = ft.Container(row(grow(top), close), height=HEAD, padding=ft.Padding(10, 2, 2, 0))
    body = scrolling(ft.Container(column(*rows, gap=GAP), padding=ft.Padding(PADDING, 4, PADDING, PADDING)))
    content = ft.Semantics(content=ft.Column([head, body], spacing=0), container=True, identifier="tray")
    panel = placed_in(placed.area, content)
    panel.bgcolor, panel.border_radius = look.palette.panel, RADIUS
    panel.border = ft.Border.all(BORDER, look.palette.ink)
    if not shaded:
        return OpenTray([panel], placed.area)
    shade = ft.Container(bgcolor=_SHADE, border_radius=RADIUS, on_click=lambda: taps.close())
    return OpenTray(
        [placed_in(placed.room, ft.Semantics(content=shade, exclude_semantics=True)), panel], placed.room
    )
