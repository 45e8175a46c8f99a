"""The component that draws the whole board for one scene."""

from dataclasses import replace
from typing import NamedTuple, cast

import flet as ft

from virage_client.boards.scrap_racer import offers, tips, wording
from virage_client.boards.scrap_racer.art import emblems, racers
from virage_client.boards.scrap_racer.controls.circuit import circuit
from virage_client.boards.scrap_racer.controls.common import Opened, RaceScene, TapHandlers, placed_in
from virage_client.boards.scrap_racer.controls.dashboard import Dashboard, dashboard_state
from virage_client.boards.scrap_racer.controls.dice_and_buttons import Buttons, Dice, Narration
from virage_client.boards.scrap_racer.controls.event_popup import EventPopup, popup_content
from virage_client.boards.scrap_racer.controls.layout import Layout, lay_out
from virage_client.boards.scrap_racer.controls.standings import Standings, entries
from virage_client.boards.scrap_racer.controls.tip_placement import tip_spot
from virage_client.boards.scrap_racer.controls.trays import OpenTray, details, offer_tray
from virage_client.boards.scrap_racer.course import Course, TrackPlan
from virage_client.boards.scrap_racer.offers import Tray
from virage_client.boards.scrap_racer.queries import (
    actor_of,
    deciding_racer,
    own_racer,
    place_of,
    racer_named,
)
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import use_back
from virage_client.ui.look import Look
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.moves import Roll
from virage_engine.scrap_racer.view import Phase


@ft.component
def BoardView(look: Look, scene: RaceScene) -> ft.Control:
    scene = with_hands_shown(scene)
    t, view = look.t, scene.view
    asked = offers.open_tray(view) if scene.moves else None
    opened, taps = _use_opened(scene, asked)
    layout = lay_out(scene.width, scene.height, len(view.racers), replay=scene.replay)
    plan, track = TrackPlan.of(view.track), layout.track
    course = ft.use_memo(lambda: Course.fit(plan, track.width, track.height), [plan, track])
    own = None if scene.all_views else own_racer(view)
    choosing = has_buttons(scene)
    watched = dashboard_state(
        t, view, own or deciding_racer(view), scene.suggested, playing=own is not None and not scene.replay
    )
    active = view.racers[view.active_racer].racer
    shown = None if scene.replay else popup_content(t, scene.event, scene.event_names or scene.names, view)
    actor = actor_of(scene.event, view)
    layers = [
        Standings(look, layout.standings, entries(t, scene, layout), taps, listed=layout.listed),
        placed_in(
            track, ft.Semantics(content=circuit(look, course, scene, taps, choosing=choosing), container=True)
        ),
        Dashboard(look, layout.dashboard, watched, taps) if layout.dashboard else ft.Container(),
        Dice(look, layout.dice, active, view.dice, view.total, view.bonus, thrown=scene.pending == Roll()),
        EventPopup(look, track, shown, course.spot(place_of(actor)) if shown and actor else 0),
        Buttons(look, layout.actions, offers.buttons(t, view), scene.pending, scene.suggested, taps)
        if choosing
        else Narration(look, layout.actions, *narration(t, scene)),
    ]
    overlay = _overlay(look, layout, scene, taps, opened)
    use_back(taps.close if overlay and opened != asked else None)
    if scene.tip and (not overlay or opened == asked) and (suited := tips.tips(t, view, scene.moves)):
        # A tip avoids a tray that opened by itself, and waits while one that the player opened is there.
        spot = tip_spot(layout, course, view, suited, overlay.area if overlay else None)
        layers.append(ft.Container(scene.tip(), key="tip", left=spot.x, top=spot.y, width=spot.width))
    return ft.Stack([*layers, *(overlay.controls if overlay else ())], width=scene.width, height=scene.height)


class _Choice(NamedTuple):
    """What the player opened, or None for closing the tray that was `asked`."""

    opened: Opened
    asked: Tray | None


def _use_opened(scene: RaceScene, asked: Tray | None) -> tuple[Opened, TapHandlers]:
    """What is open. The player's choice lasts until a move, or until another tray is `asked` for by a decision."""
    choice, choose = ft.use_state(cast("_Choice | None", None))
    ft.use_effect(lambda: choose(lambda made: made if made and made.asked == asked else None), [asked])
    opened = choice.opened if choice and choice.asked == asked else asked
    taps = ft.use_memo(lambda: TapHandlers(scene, lambda what: None), [])
    taps.scene = scene
    taps.open = lambda what: choose(_Choice(what, asked) if what else None)
    taps.close = lambda: choose(_Choice(None, asked) if opened == asked else None)
    return opened, taps


def _overlay(
    look: Look, layout: Layout, scene: RaceScene, taps: TapHandlers, opened: Opened
) -> OpenTray | None:
    view = scene.view
    if isinstance(opened, Ability):
        return details(look, layout, scene, racer_named(view, opened), taps)
    racer = own_racer(view)
    if opened is None or racer is None or not offers.can_open(look.t, opened, view, racer):
        return None
    return offer_tray(look, layout, scene, opened, racer, taps)


def with_hands_shown(scene: RaceScene) -> RaceScene:
    if not scene.all_views:
        return scene
    hand = [card for view in scene.all_views for card in view.hand or ()]
    owners = [owner for view in scene.all_views for owner in view.hand_owners]
    return replace(scene, view=replace(scene.view, hand=hand, hand_owners=owners))


def has_buttons(scene: RaceScene) -> bool:
    """Whether the big buttons are shown. They stay while the player's own die lands, so as not to blink."""
    if scene.replay or not offers.is_mine(scene.view):
        return False
    if isinstance(scene.event, ev.Rolled | ev.BoostUsed):
        return not scene.event.double
    return bool(scene.moves or scene.pending)


def narration(t: Texts, scene: RaceScene) -> tuple[str, str]:
    """A picture and a sentence for what is going on."""
    event, view = scene.event, scene.view
    if event and (line := wording.log_line(t, event, scene.event_names or scene.names)):
        actor = actor_of(event, view)
        return racers.pawn(actor.racer) if actor else emblems.FLAG, line
    if view.phase is Phase.OVER:
        return emblems.FLAG, t("narration.over")
    racer = deciding_racer(view)
    who = wording.driver(t, scene.names, racer.seat, racer.racer)
    line = t(f"narration.{view.phase}", who=who, percent=round(view.crash_chance * 100))
    return racers.pawn(racer.racer), t("narration.last_round", line=line) if view.last_round else line
