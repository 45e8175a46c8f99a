"""The standings: a strip of chips on a phone, a list where there is room. A tap opens a racer's details."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import groups, racers
from virage_client.boards.scrap_racer.controls.common import RaceScene, TapHandlers, art, placed_in
from virage_client.boards.scrap_racer.controls.layout import Area, Layout
from virage_client.boards.scrap_racer.queries import deciding_racer
from virage_client.boards.scrap_racer.short_names import short_names
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, CHALK, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import tappable
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.text import display_text, text
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.view import Phase, RacerView

_NAMED_BESIDE = 110
"""From this width a chip has its words beside the pawn, and not under it."""
_LISTED_SIZE, _BESIDE_SIZE, _UNDER_SIZE = SMALL + 1, SMALL - 1, 10.5
"""The size of the name in each shape of chip."""


@dataclass(frozen=True, slots=True)
class StandingEntry:
    racer: Ability
    place: int
    name: str
    lap: str
    label: str
    active: bool
    things: tuple[str, ...]


def entries(t: Texts, scene: RaceScene, layout: Layout) -> list[StandingEntry]:
    view = scene.view
    names = short_names(tuple(scene.names), _room_for_name(layout, len(view.racers)))

    def things(racer: RacerView) -> list[str]:
        if layout.listed:
            return [*map(racers.tile, racer.abilities[1:]), *groups.carried(racer, view)]
        return groups.hand(racer, view) if scene.all_views else []

    return [
        StandingEntry(
            racer.racer,
            racer.place,
            t("standings.you") if racer.seat == view.seat and not scene.replay else names[racer.seat],
            wording.lap_text(t, racer, view),
            wording.racer_summary(t, racer, view, scene.names[racer.seat]),
            racer is deciding_racer(view) and view.phase is not Phase.OVER,
            tuple(things(racer)),
        )
        for racer in view.racers
    ]


def _room_for_name(layout: Layout, count: int) -> float:
    """In ems: a chip's width, less its other parts."""
    if layout.listed:
        return (layout.standings.width - 252) / _LISTED_SIZE
    width = layout.standings.width / count
    return (width - 46) / _BESIDE_SIZE if width >= _NAMED_BESIDE else (width - 6) / _UNDER_SIZE


@memoised
def Standings(
    look: Look, area: Area, standings: list[StandingEntry], taps: TapHandlers, *, listed: bool
) -> ft.Control:
    count = len(standings)
    width, height = (area.width, area.height / count) if listed else (area.width / count, area.height)
    across, down = (0, height) if listed else (width, 0)
    chips = [
        Chip(
            look,
            Area((entry.place - 1) * across, (entry.place - 1) * down, width, height),
            entry,
            taps,
            listed=listed,
        )
        for entry in standings
    ]
    return placed_in(area, ft.Stack(chips))


@memoised
def Chip(look: Look, area: Area, entry: StandingEntry, taps: TapHandlers, *, listed: bool) -> ft.Control:
    palette = look.palette
    ink = ASPHALT if entry.active else palette.ink
    face = ft.Container(
        _line(entry, ink) if listed else _tile(entry, ink, area),
        margin=ft.Margin.symmetric(vertical=2) if listed else ft.Margin.symmetric(horizontal=1.5),
        bgcolor=SIGNAL if entry.active else palette.panel,
        border=ft.Border.all(1.5, palette.ink if entry.active else palette.line),
        border_radius=10,
    )
    opener = partial(taps.open, entry.racer)
    chip = placed_in(
        area, tappable(face, entry.label, opener, identifier=f"racer-{entry.racer}", selected=entry.active)
    )
    chip.animate_position = look.motion(350)
    return chip


def _line(entry: StandingEntry, ink: str) -> ft.Control:
    words = ft.Column(
        [text(entry.name, _LISTED_SIZE, ink, bold=True, lines=1), text(entry.lap, SMALL - 1, ink, lines=1)],
        spacing=-2,
        tight=True,
        expand=True,
    )
    place = ft.Container(display_text(str(entry.place), 20, ink, centred=True), width=24)
    things = picture(groups.lined_up(entry.things, 7), 7 * 23, 23)
    return ft.Container(
        ft.Row([place, art(racers.pawn(entry.racer), 36), words, things], spacing=6),
        padding=ft.Padding(4, 0, 6, 0),
    )


def _tile(entry: StandingEntry, ink: str, area: Area) -> ft.Control:
    beside = area.width >= _NAMED_BESIDE
    inner, high = area.width - 6, area.height - 3
    size = 36 if beside else min(high - 17, inner)
    pawn = Area(2, (high - size) / 2, size, size) if beside else Area((inner - size) / 2, 2, size, size)
    number = ft.Container(
        display_text(str(entry.place), 11, CHALK, centred=True),
        left=1,
        top=1,
        width=16,
        height=16,
        alignment=ft.Alignment.CENTER,
        bgcolor=ASPHALT,
        border_radius=8,
    )
    if beside:
        lines: list[ft.Control] = [
            text(entry.name, _BESIDE_SIZE, ink, bold=True, lines=1),
            text(entry.lap, 11, ink, lines=1),
        ]
        words = placed_in(
            Area(size + 4, 0, inner - size - 4, high),
            ft.Column(lines, spacing=0, alignment=ft.MainAxisAlignment.CENTER),
        )
    else:
        words = placed_in(
            Area(0, high - 16, inner, 15),
            text(entry.name, _UNDER_SIZE, ink, bold=True, centred=True, lines=1),
        )
    layers: list[ft.Control] = [placed_in(pawn, art(racers.pawn(entry.racer), size)), words, number]
    if entry.things:
        corner = Area(pawn.left + size - 20, pawn.top + size - 22, 24, 24)
        layers.append(placed_in(corner, art(groups.fanned(entry.things), 24)))
    return ft.Stack(layers)
