"""The dice, and under them the big buttons or, during other players' turns, a line of narration."""

from functools import partial
from math import tau

import flet as ft

from virage_client.boards.scrap_racer.art import cards, pieces, racers
from virage_client.boards.scrap_racer.controls.common import TapHandlers, art, hint_halo, placed_in
from virage_client.boards.scrap_racer.controls.layout import Area
from virage_client.boards.scrap_racer.offers import Offer, Tone, tray_of
from virage_client.boards.scrap_racer.queries import is_double
from virage_client.boards.text_size import lines_needed
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, BODY, CHALK, GAP, RADIUS, SIGNAL, SMALL, with_opacity
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_client.ui.widgets.text import display_text, text
from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus
from virage_engine.scrap_racer.moves import Move

_TUMBLING = 0
"""The face of a die that was rolled, while the server's result has not arrived."""


@memoised
def Dice(
    look: Look, area: Area, racer: Ability, dice: list[int], total: int, bonus: Bonus | None, *, thrown: bool
) -> ft.Control:
    size = min(area.height - 8, (area.width - 76) / (MAX_DICE + 1))
    faces: list[int | None] = [*dice, *[_TUMBLING] * thrown]
    faces += [None] * (MAX_DICE - len(faces))
    doubled = is_double(dice)
    slots = [Die(look, face, size, double=doubled and face == dice[-1]) for face in faces]
    sum_shown = display_text(
        str(total) if dice and not doubled else "", area.height * 0.52, SIGNAL, centred=True
    )
    row = ft.Row(
        [
            art(cards.bonus_card(bonus) if bonus else racers.pawn(racer), size),
            *slots,
            ft.Container(sum_shown, width=40),
        ],
        spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
    )
    listed = look.t.join_list([str(die) for die in dice])
    label = look.t(
        "dice.double" if doubled else "dice.sum" if dice else "dice.none", dice=listed, total=total
    )
    tray = placed_in(
        area,
        ft.Semantics(content=row, label=label, exclude_semantics=True, container=True, identifier="dice"),
    )
    tray.padding = ft.Padding.symmetric(horizontal=GAP)
    tray.bgcolor, tray.border_radius = look.palette.well if look.palette.dark else ASPHALT, RADIUS
    return tray


@memoised
def Die(look: Look, face: int | None, size: float, *, double: bool) -> ft.Control:
    """A die that spins in from the right. It spins again when a boost changes it from odd to even, or back."""
    die = ft.Container(
        art(pieces.die(face, double=double) if face else pieces.TUMBLING_DIE, size),
        scale=0 if face is None else 1,
        rotate=-tau * (face % 2) if face else tau * (0.55 if face == _TUMBLING else 1.2),
        offset=ft.Offset(0, 0) if face else ft.Offset(0.4 if face == _TUMBLING else 1.6, -0.3),
        animate_scale=look.motion(140),
        animate_rotation=look.motion(420),
        animate_offset=look.motion(420, "bounceOut"),
    )
    return ft.Container(
        die, width=size, height=size, bgcolor=with_opacity(CHALK, 0.09), border_radius=size / 4
    )


@memoised
def Buttons(
    look: Look,
    area: Area,
    offers: list[Offer],
    pending: Move | None,
    suggested: Move | None,
    taps: TapHandlers,
) -> ft.Control:
    width = (area.width + GAP) / len(offers) - GAP
    buttons = [
        BigButton(
            look,
            offer,
            width,
            area.height,
            taps,
            pressed=offer.does == pending,
            hinted=offer.does in (suggested, tray_of(suggested)),
        )
        for offer in offers
    ]
    return placed_in(area, ft.Row(buttons, spacing=GAP))


@memoised
def BigButton(
    look: Look, offer: Offer, width: float, height: float, taps: TapHandlers, *, pressed: bool, hinted: bool
) -> ft.Control:
    palette = look.palette
    fill, rim, ink = {
        Tone.RISK: (palette.primary, palette.primary_edge, palette.on_primary),
        Tone.SAFE: (SIGNAL, "#B9860B", ASPHALT),
        Tone.PLAIN: (palette.panel, palette.line, palette.ink),
    }[offer.tone]
    if offer.why_not:
        fill, rim, ink = palette.well, palette.line, palette.muted
    narrow = width < 150
    lines: list[ft.Control] = [display_text(offer.title, BODY if narrow else 20, ink, centred=True)]
    if offer.note:
        lines.append(text(offer.note, SMALL - 1, ink, centred=True, lines=1))
    words = ft.Column(
        lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER, expand=True
    )
    sign: list[ft.Control] = (
        [art(offer.picture, 28 if narrow else 32)] if offer.picture and width > 100 else []
    )
    # The button sinks when tapped. It has no ripple, which would delay the die by a frame.
    face = ft.Container(
        ft.Row([*sign, words], spacing=2),
        width=width,
        height=height,
        padding=ft.Padding.symmetric(horizontal=4 if narrow else GAP),
        bgcolor=fill,
        border=ft.Border.all(1.5, rim) if offer.tone is Tone.PLAIN else None,
        border_radius=RADIUS,
        shadow=hint_halo(palette.info) if hinted else edge_shadow(rim, 0 if pressed or offer.why_not else 4),
        offset=ft.Offset(0, 4 / height if pressed else 0),
    )
    label = f"{offer.title}. {offer.note}" if offer.note.strip() else offer.title
    return tappable(face, label, partial(taps.take, offer), identifier=offer.id)


def narration_size(words: str, width: float, height: float) -> tuple[float, int]:
    """The largest size at which the words fit a box, and how many lines the box then holds."""
    for size in (BODY, SMALL, SMALL - 1, 10.5):
        lines = int(height / (size * 1.3))
        if lines_needed(words, size, width) <= lines:
            break
    return size, lines


@memoised
def Narration(look: Look, area: Area, sign: str, words: str) -> ft.Control:
    side = min(44, area.height - 8)
    size, lines = narration_size(words, area.width - side - 33, area.height - 3)
    panel = placed_in(area, ft.Row([art(sign, side), text(words, size, lines=lines, expand=True)]))
    panel.padding = ft.Padding.symmetric(horizontal=10)
    panel.border, panel.border_radius = ft.Border.all(1.5, look.palette.line), RADIUS
    return panel
