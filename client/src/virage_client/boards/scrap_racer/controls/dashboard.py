"""One racer's place, lap, abilities, markers, boosts, cards and scrap."""

from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, groups, pieces, racers
from virage_client.boards.scrap_racer.art.svg import faded
from virage_client.boards.scrap_racer.controls.common import Opened, TapHandlers, art, hint_halo, placed_in
from virage_client.boards.scrap_racer.controls.layout import Area
from virage_client.boards.scrap_racer.offers import Tray, why_no_boost, why_no_card
from virage_client.boards.scrap_racer.queries import markers_needed, room_for_boosts
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.text import display_text, text
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.moves import Move, PlayBonus, UseBoost
from virage_engine.scrap_racer.view import RacerView, View

_BOOST_ROOM = 3


@dataclass(frozen=True, slots=True)
class Slot:
    """A dashboard button for boosts, cards or scrap. A tap opens `opens`, or shows `why_not` if that is None."""

    id: str
    label: str
    things: tuple[str, ...]
    opens: Opened = None
    why_not: str = ""
    ready: bool = False
    suggested: bool = False


@dataclass(frozen=True, slots=True)
class DashboardState:
    racer: Ability
    place: str
    lap: str
    badges: tuple[str, ...]
    label: str
    boosts: Slot
    cards: Slot
    scrap: Slot


def dashboard_state(
    t: Texts, view: View, racer: RacerView, suggested: Move | None, *, playing: bool
) -> DashboardState:
    """`playing` is false for a racer that is only being watched: its slots then all open its details."""
    needed = markers_needed(racer, view)
    place, lap = t.ordinal(racer.place), wording.lap_text(t, racer, view)
    abilities = t.join_list([t(f"racer.{ability}") for ability in racer.abilities])
    label = f"{place}, {lap}, {abilities}, {t('kit.markers', count=racer.markers, needed=needed)}"
    badges = (*map(racers.tile, racer.abilities), *groups.markers(racer.markers, needed))
    carried = [_boosts(t, view, racer, suggested), _cards(t, view, racer, suggested), _scrap(t, racer)]
    if not playing:
        carried = [replace(slot, opens=racer.racer, ready=False) for slot in carried]
    return DashboardState(racer.racer, place, lap, badges, label, *carried)


def _boosts(t: Texts, view: View, racer: RacerView, suggested: Move | None) -> Slot:
    room = room_for_boosts(racer, view)
    things = (*map(pieces.boost, racer.boosts), *[pieces.EMPTY_BOOST] * room)
    slot = Slot("boosts", t("kit.boosts", count=len(racer.boosts)), things)
    if why_not := why_no_boost(t, view) if racer.boosts else t("why.no_boosts"):
        return replace(slot, why_not=why_not)
    return replace(slot, opens=Tray.BOOSTS, ready=True, suggested=isinstance(suggested, UseBoost))


def _cards(t: Texts, view: View, racer: RacerView, suggested: Move | None) -> Slot:
    slot = Slot(
        "cards", t("kit.cards", count=racer.cards), tuple(groups.hand(racer, view) or [cards.EMPTY_HAND])
    )
    if not racer.cards:
        return replace(slot, why_not=t("why.no_cards", count=markers_needed(racer, view)))
    ready = not why_no_card(t, view)
    return replace(slot, opens=Tray.CARDS, ready=ready, suggested=isinstance(suggested, PlayBonus))


def _scrap(t: Texts, racer: RacerView) -> Slot:
    things = tuple(map(pieces.scrap, racer.scrap)) or (faded(pieces.SCRAP, 0.22),)
    why_not = t("why.scrap" if racer.scrap else "why.no_scrap")
    return Slot("scrap", t("kit.scrap", count=len(racer.scrap)), things, why_not=why_not)


@memoised
def Dashboard(look: Look, area: Area, shown: DashboardState, taps: TapHandlers) -> ft.Control:
    palette = look.palette

    def slot(what: Slot, width: float, drawn: ft.Control) -> ft.Control:
        face = ft.Container(
            drawn,
            width=width,
            height=TOUCH_SIZE,
            alignment=ft.Alignment.CENTER,
            bgcolor=palette.well,
            border=ft.Border.all(2, SIGNAL if palette.dark else palette.ink) if what.ready else None,
            border_radius=10,
            shadow=hint_halo(palette.info) if what.suggested else None,
            ink=True,
        )
        on_tap = partial(taps.open, what.opens) if what.opens else partial(taps.show_message, what.why_not)
        return tappable(face, what.label, on_tap, identifier=what.id)

    standing = ft.Row(
        [display_text(shown.place, 18), text(shown.lap, SMALL - 1, palette.muted, lines=1)], spacing=5
    )
    words = ft.Column(
        [standing, picture(groups.lined_up(shown.badges, 5.4), 5.4 * 18, 18)], spacing=1, tight=True
    )
    who = ft.Container(
        ft.Row([art(racers.pawn(shown.racer), 40), words], spacing=5), height=TOUCH_SIZE, expand=True
    )
    boosts = picture(groups.lined_up(shown.boosts.things, _BOOST_ROOM), _BOOST_ROOM * 29, 29)
    row = ft.Row(
        [
            tappable(who, shown.label, partial(taps.open, shown.racer), identifier="dashboard"),
            slot(shown.boosts, _BOOST_ROOM * 29 + 9, boosts),
            slot(shown.cards, TOUCH_SIZE, art(groups.fanned(shown.cards.things), 37)),
            slot(shown.scrap, TOUCH_SIZE, art(groups.fanned(shown.scrap.things), 34)),
        ],
        spacing=4,
    )
    panel = placed_in(area, row)
    panel.padding = ft.Padding.symmetric(horizontal=5)
    panel.bgcolor, panel.border_radius, panel.shadow = palette.panel, RADIUS, edge_shadow(palette.line, 2)
    return panel
