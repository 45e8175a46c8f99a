"""The trays that open over the bottom of the track: offers to choose from, or a racer's details."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, pieces, racers
from virage_client.boards.scrap_racer.art.svg import document
from virage_client.boards.scrap_racer.controls.common import RaceScene, TapHandlers, art, hint_halo, placed_in
from virage_client.boards.scrap_racer.controls.layout import Area
from virage_client.boards.scrap_racer.offers import Offer, Tray, tray_offers
from virage_client.boards.scrap_racer.queries import hand_of, is_double, markers_needed
from virage_client.ui.look import Look
from virage_client.ui.theme import RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, IconButton, edge_shadow, tappable
from virage_client.ui.widgets.frame import scrolling
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import heading, text
from virage_engine.scrap_racer.view import RacerView

_WIDEST = 440
_HEAD = 48
_GAP = 6
_FACT = 40


class OpenTray(NamedTuple):
    control: ft.Control
    area: Area


def offer_tray(
    look: Look,
    track: Area,
    scene: RaceScene,
    tray: Tray,
    racer: RacerView,
    taps: TapHandlers,
    *,
    closable: bool,
) -> OpenTray:
    t = look.t
    offers = tray_offers(t, tray, scene.view, racer)
    tile = 56 if track.width >= _WIDEST else 68  # An ability takes two lines, or on a narrow tray three.
    height, size = {Tray.BOOSTS: (52, 40), Tray.CARDS: (58, 46), Tray.TILES: (tile, 34)}[tray]
    tiles = [
        _offer(look, offer, height, size, taps, hinted=offer.does == scene.suggested) for offer in offers
    ]
    abreast = 1 if tray is Tray.CARDS else 2
    rows = [row(*tiles[start : start + abreast], gap=6) for start in range(0, len(tiles), abreast)]
    title = t("tray.mend" if tray is Tray.BOOSTS and is_double(scene.view.dice) else f"tray.{tray}")
    return _tray(
        look, track, heading(title, 17), rows, height, partial(taps.open, None) if closable else None
    )


def _offer(
    look: Look, offer: Offer, height: float, size: float, taps: TapHandlers, *, hinted: bool
) -> ft.Control:
    palette = look.palette
    face = ft.Container(
        _entry(look, offer.picture, offer.title, offer.note, size),
        height=height,
        expand=True,
        padding=ft.Padding.symmetric(horizontal=5),
        bgcolor=palette.page,
        border=ft.Border.all(1.5, palette.line),
        border_radius=10,
        shadow=hint_halo(palette.info) if hinted else None if offer.why_not else edge_shadow(palette.line, 2),
        opacity=0.55 if offer.why_not else 1,
        ink=True,
    )
    return tappable(face, f"{offer.title}. {offer.note}", partial(taps.take, offer), identifier=offer.id)


def _entry(look: Look, sign: str, title: str, note: str, size: float = 32) -> ft.Control:
    small = text(note, SMALL - 1, look.palette.muted)
    small.style = ft.TextStyle(height=1.1, letter_spacing=0)
    words = column(text(title, SMALL + 1, bold=True, lines=1), small if note else None, gap=0)
    return row(art(sign, size), grow(words), gap=6)


def details(look: Look, track: Area, scene: RaceScene, racer: RacerView, taps: TapHandlers) -> OpenTray:
    t, view = look.t, scene.view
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
    standing = f"{t.ordinal(racer.place)} · {wording.lap_text(t, racer, view)}"
    name = text(scene.names[racer.seat], 17, bold=True, lines=1)
    top = row(
        picture(document(racers.kart(racer.racer), *racers.KART_SIZE), 60, 45),
        grow(column(name, text(standing, SMALL, look.palette.muted), gap=0)),
    )
    return _tray(
        look,
        track,
        top,
        [ft.Container(_entry(look, *fact), height=_FACT) for fact in facts],
        _FACT,
        partial(taps.open, None),
    )


def _tray(
    look: Look,
    track: Area,
    top: ft.Control,
    rows: Sequence[ft.Control],
    row_height: float,
    on_close: Action | None,
) -> OpenTray:
    """A tray as high as its rows. They scroll if that is higher than the track."""
    close = IconButton("close", look.t("close"), on_close) if on_close else None
    head = ft.Container(row(grow(top), close), height=_HEAD, padding=ft.Padding(10, 2, 2, 0))
    body = scrolling(ft.Container(column(*rows, gap=_GAP), padding=ft.Padding(8, 4, 8, 10)))
    width = min(track.width, _WIDEST)
    height = min(track.height, _HEAD + len(rows) * (row_height + _GAP) + 13)
    area = Area(track.left + (track.width - width) / 2, track.top + track.height - height, width, height)
    panel = placed_in(area, ft.Semantics(content=ft.Column([head, body], spacing=0), container=True))
    panel.bgcolor, panel.border, panel.border_radius = (
        look.palette.panel,
        ft.Border.all(2, look.palette.ink),
        RADIUS,
    )
    return OpenTray(panel, area)
