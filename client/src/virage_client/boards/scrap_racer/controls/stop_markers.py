"""The places where the racer could stop, marked on the track."""

from cmath import phase
from functools import partial

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import emblems, groups, pieces
from virage_client.boards.scrap_racer.art.svg import INK
from virage_client.boards.scrap_racer.controls.common import (
    RaceScene,
    TapHandlers,
    centred_on,
    hint_halo,
)
from virage_client.boards.scrap_racer.controls.placement import PawnPosition, pins
from virage_client.boards.scrap_racer.course import PIT_CENTRE, Course
from virage_client.boards.scrap_racer.offers import stop_move, usual_stop
from virage_client.boards.scrap_racer.queries import spaces_to
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, CHALK, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import tappable
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.text import display_text
from virage_engine.scrap_racer.moves import Route
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import StopView, View


def rings_and_pins(
    course: Course, view: View, positions: list[PawnPosition]
) -> list[tuple[complex, complex]]:
    """The centres of the ring and the pin for each of the view's stops."""
    targets = tuple(course.spot(stop.end) for stop in view.stops)
    in_sight = tuple(position.point for position in positions)
    if view.track.pit:
        in_sight += (course.spot(Place(Lane.PIT, PIT_CENTRE)),)
    return list(zip(targets, pins(course, targets, in_sight), strict=True))


def stop_marks(
    look: Look, course: Course, scene: RaceScene, taps: TapHandlers, positions: list[PawnPosition]
) -> list[ft.Control]:
    """A ring on each place where the racer could stop, tied to a pin that is large enough to tap."""
    view = scene.view
    chosen = next((stop for stop in view.stops if stop_move(stop) == scene.pending), None)
    marks: list[ft.Control] = []
    heads: list[ft.Control] = []
    for stop, (target, point) in zip(view.stops, rings_and_pins(course, view, positions), strict=True):
        if scene.pending and stop is not chosen:
            continue
        colour = SIGNAL if stop is (chosen or usual_stop(view)) else CHALK
        ring = centred_on(target, course.piece * 0.96)
        ring.shape, ring.border = ft.BoxShape.CIRCLE, ft.Border.all(3, colour)
        marks += [_tie(target, point, course.piece * 0.46, colour), ring]
        heads.append(centred_on(point, TOUCH_SIZE, _pin(look, scene, taps, stop, colour)))
    return marks + heads


def _tie(target: complex, pin: complex, skip: float, colour: str) -> ft.Control:
    length = max(0, abs(pin - target) - skip)
    middle = pin + (target - pin) / (abs(pin - target) or 1) * length / 2
    return ft.Container(
        left=middle.real - length / 2,
        top=middle.imag - 2.5,
        width=length,
        height=5,
        bgcolor=colour,
        border=ft.Border.all(1, INK),
        rotate=phase(pin - target),
    )


def _pin(look: Look, scene: RaceScene, taps: TapHandlers, stop: StopView, colour: str) -> ft.Control:
    move = stop_move(stop)
    signs = [pieces.PUMP] * (stop.route is Route.PIT) + [emblems.ONWARDS] * stop.ability
    lines = [picture(groups.lined_up(signs, len(signs)), 14 * len(signs), 14)] if signs else []
    face = ft.Container(
        ft.Column(
            [*lines, display_text(f"+{spaces_to(stop, scene.view)}", 15 if signs else 17, ASPHALT)],
            spacing=0,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        ),
        alignment=ft.Alignment.CENTER,
        border_radius=TOUCH_SIZE / 2,
        ink=True,
        bgcolor=colour,
        border=ft.Border.all(2, INK),
        shadow=hint_halo(look.palette.info) if move == scene.suggested else None,
    )
    label = f"{wording.move_text(look.t, move, scene.view)}. {wording.stop_outcome(look.t, stop, scene.view)}"
    identifier = f"stop-{stop.route}{'-ability' if stop.ability else ''}"
    return tappable(face, label, partial(taps.play, move), identifier=identifier)
