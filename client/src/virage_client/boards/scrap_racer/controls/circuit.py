"""The track, with its tokens, pawns and stop markers."""

from functools import partial

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, emblems, pieces, racers
from virage_client.boards.scrap_racer.art.svg import PAPER, RED, circle, path, place
from virage_client.boards.scrap_racer.art.track import track_picture
from virage_client.boards.scrap_racer.controls.common import (
    RaceScene,
    TapHandlers,
    art,
    centred_on,
)
from virage_client.boards.scrap_racer.controls.placement import PawnPosition, pawn_positions
from virage_client.boards.scrap_racer.controls.stop_markers import stop_marks
from virage_client.boards.scrap_racer.course import PIT_CENTRE, SEGMENT_SPACES, Course
from virage_client.boards.scrap_racer.queries import place_of
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import CHALK, SIGNAL, TOUCH_SIZE, with_opacity
from virage_client.ui.widgets.buttons import tappable
from virage_client.ui.widgets.icons import picture
from virage_engine.scrap_racer.components import Bonus
from virage_engine.scrap_racer.events import Cause, Crashed, Duelled, Event, Moved
from virage_engine.scrap_racer.moves import Stop
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import Phase, RacerView, TrackView

_CAUSES = {
    Cause.DUEL: emblems.CROSSED_WRENCHES,
    Cause.MUD: emblems.SPLASH,
    Cause.CRASH_CARD: emblems.BURST,
    Cause.GOAL_CARD: emblems.FLAG,
    Cause.ABILITY: emblems.ONWARDS,
    Cause.NITRO: cards.BONUS_SIGNS[Bonus.NITRO],
    Cause.HARPOON: cards.BONUS_SIGNS[Bonus.HARPOON],
    Cause.ARMOUR: emblems.SHIELD,
}
_YOURS = path("M8 14H56L32 56Z", SIGNAL, 7)


def circuit(look: Look, course: Course, scene: RaceScene, taps: TapHandlers, *, choosing: bool) -> ft.Control:
    view = scene.view
    positions = pawn_positions(course, [place_of(racer) for racer in view.racers])
    active = None if view.phase is Phase.OVER else view.racers[view.active_racer]
    scrap = dropped_scrap(view.track)
    pawns = [
        Pawn(
            look,
            racer.racer,
            position,
            course.piece,
            badge_of(racer, scene.event, scrap.get(place_of(racer))),
            f"{look.t(f'racer.{racer.racer}')}, {wording.place_text(look.t, place_of(racer))}",
            active=racer is active,
            yours=racer.seat == view.seat,
        )
        for racer, position in zip(view.racers, positions, strict=True)
    ]
    stops = (
        stop_marks(look, course, scene, taps, positions)
        if choosing or isinstance(scene.suggested, Stop)
        else []
    )
    layers = [TrackBackground(look, course, taps), TrackTokens(course, view.track)]
    layers += [ft.Stack(layer, clip_behavior=ft.ClipBehavior.NONE) for layer in (pawns, stops)]
    return ft.Stack(layers, fit=ft.StackFit.EXPAND, clip_behavior=ft.ClipBehavior.NONE)


@memoised
def TrackBackground(look: Look, course: Course, taps: TapHandlers) -> ft.Control:
    """The fixed picture of the track. Tapping a section or the pit explains it."""
    sections: dict[str, complex] = {
        segment.section: course.at((index + 0.5) * SEGMENT_SPACES)
        for index, segment in enumerate(course.plan.segments)
        if segment.section
    }
    if course.plan.fork is not None:
        sections["pit_stop"] = course.spot(Place(Lane.PIT, PIT_CENTRE))

    def section_button(name: str, point: complex) -> ft.Control:
        title = look.t(f"section.{name}")
        explain = partial(
            taps.show_message, look.t("titled", title=title, note=look.t(f"section.{name}.note"))
        )
        return centred_on(point, max(TOUCH_SIZE, course.unit * 0.7), tappable(ft.Container(), title, explain))

    ground = picture(track_picture(course, dark=look.palette.dark), course.width, course.height)
    return ft.Stack([ground, *(section_button(name, point) for name, point in sections.items())])


@memoised
def TrackTokens(course: Course, track: TrackView) -> ft.Control:
    """The boosts, the scrapyard's piles, and the scrap dropped on the road."""
    things = {
        Place(Lane.TRACK, n): pieces.HIDDEN_BOOST for n, space in enumerate(track.spaces, 1) if space.boost
    }
    things |= {
        Place(Lane.TRACK, pile.space): _pile(pile.value, pile.left) for pile in track.piles if pile.left
    }
    for spot, value in dropped_scrap(track).items():
        token = _token(value)
        things[spot] = token + place(things[spot], 52, 12, 26) if spot in things else token
    controls = []
    for spot, thing in things.items():
        size = course.piece * 0.78
        control = centred_on(course.spot(spot), size, art(thing, size))
        control.key = f"{spot.lane}-{spot.space}"
        controls.append(control)
    return ft.Container(ft.Stack(list(controls)), ignore_interactions=True)


def dropped_scrap(track: TrackView) -> dict[Place, int]:
    lanes = {
        Lane.TRACK: [space.scrap for space in track.spaces],
        Lane.PIT: track.pit.scrap if track.pit else [],
    }
    return {
        Place(lane, space): value
        for lane, values in lanes.items()
        for space, value in enumerate(values, 1)
        if value
    }


def _token(value: int) -> str:
    return circle(32, 32, 30, RED, 3, PAPER) + place(pieces.scrap(value), 32, 32, 56)


def _pile(value: int, left: int) -> str:
    layers = min(left, 3)
    return "".join(place(pieces.scrap(value), 32, 32 + 2.5 * (layers - 1) - 5 * n, 54) for n in range(layers))


def badge_of(racer: RacerView, event: Event | None, scrap_beneath: int | None) -> str:
    """The small badge on a pawn: what is happening to it, or the token that it is standing on."""
    if isinstance(event, Moved) and event.racer == racer.racer:
        return _CAUSES.get(event.cause, "")
    if isinstance(event, Crashed) and event.racer == racer.racer:
        return emblems.BURST
    if isinstance(event, Duelled) and racer.racer in (event.winner.racer, event.loser.racer):
        return emblems.CROSSED_WRENCHES
    if racer.lane is Lane.FINISHED:
        return emblems.FLAG
    if scrap_beneath:
        return _token(scrap_beneath)
    return pieces.STOP_SIGN if racer.held else ""


@memoised
def Pawn(
    look: Look,
    racer: str,
    position: PawnPosition,
    size: float,
    badge: str,
    label: str,
    *,
    active: bool,
    yours: bool,
) -> ft.Control:
    layers: list[ft.Control] = [art(racers.pawn(racer), size)]
    if yours:
        layers.append(centred_on(complex(0.5, -0.14) * size, size * 0.42, art(_YOURS, size * 0.42)))
    if badge:
        layers.append(centred_on(complex(0.92, 0.12) * size, size * 0.55, art(badge, size * 0.55)))
    pawn = centred_on(position.point, size)
    face = ft.Container(ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE), ignore_interactions=True)
    if active:
        face.shape = ft.BoxShape.CIRCLE
        face.shadow = ft.BoxShadow(color=with_opacity(CHALK, 0.85), spread_radius=1, offset=ft.Offset(0, 1.5))
    pawn.content = ft.Semantics(
        content=face, label=label, image=True, container=True, identifier=f"pawn-{racer}"
    )
    pawn.scale = position.scale * (1.12 if active else 1)
    pawn.animate_position, pawn.animate_scale = look.motion(150, "linear"), look.motion(150)
    return pawn
