"""The pop-up that shows a crash, a card, a duel or another big event over the track."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, emblems, pieces, racers
from virage_client.boards.scrap_racer.art.svg import RED, document, faded, lettering, place
from virage_client.boards.scrap_racer.controls.layout import Area
from virage_client.boards.scrap_racer.queries import racer_named
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import RADIUS, SMALL
from virage_client.ui.widgets.buttons import edge_shadow
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import display_text, text
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.view import View

_WIDTH, _HEIGHT = 168, 96


@dataclass(frozen=True, slots=True)
class PopupContent:
    title: str
    picture: str
    """An SVG fragment of `_WIDTH` by `_HEIGHT`."""
    caption: str


def popup_content(t: Texts, event: ev.Event | None, names: Sequence[str], view: View) -> PopupContent | None:
    """`view` is the one drawn with the event, in which a card has not yet had its effect."""
    match event:
        case ev.Crashed():
            dice = "".join(
                place(pieces.die(event.die, double=True), x, 52, 44, turn)
                for x, turn in ((26, -18), (142, 15))
            )
            wreck = place(emblems.BURST, 84, 48, 98) + place(racers.pawn(event.racer), 84, 48, 52, 24)
            return PopupContent(
                t("moment.crash"), wreck + dice, t("moment.softened" if event.softened else "moment.marker")
            )
        case ev.CardDrawn():
            drawn = _beside(event.racer, cards.drawn_card(event.deck, event.card))
            caption = (
                wording.boosts_given(t, event.card.boosts, racer_named(view, event.racer), view)
                if event.card.boosts
                else wording.card_text(t, event.card)
            )
            return PopupContent(wording.deck_name(t, event.deck), drawn, caption)
        case ev.BonusPlayed():
            played = _beside(event.racer, cards.bonus_card(event.card))
            return PopupContent(t(f"bonus.{event.card}"), played, wording.bonus_effect(t, event.card, view))
        case ev.Duelled():
            winner = wording.driver(t, names, event.winner.seat, event.winner.racer)
            ties = len(event.winner.rolls) - 1
            sides = _duellist(event.winner, 36) + faded(_duellist(event.loser, 132), 0.6)
            caption = (
                t("moment.duel.ties", who=winner, count=ties) if ties else t("moment.duel.won", who=winner)
            )
            return PopupContent(
                t("moment.duel"), sides + place(emblems.CROSSED_WRENCHES, 84, 40, 42), caption
            )
        case ev.MudRolled():
            stuck = place(emblems.SPLASH, 44, 50, 88) + place(racers.pawn(event.racer), 44, 48, 50, -12)
            dice = "".join(
                place(pieces.die(die), 126, 48 + 46 * index - 23 * (len(event.dice) - 1), 44)
                for index, die in enumerate(event.dice)
            )
            return PopupContent(
                t("section.mud"),
                stuck + dice,
                t("moment.mud.on" if event.steps > 0 else "moment.mud.back", count=abs(event.steps)),
            )
        case ev.PitVisited() if event.ability:
            fitted = _beside(event.racer, place(racers.tile(event.ability), 32, 32, 48))
            return PopupContent(
                t(f"racer.{event.ability}"), fitted, wording.ability_note(t, event.ability, view.numbers)
            )
        case ev.Finished():
            home = place(emblems.FLAG, 146, 28, 46, 10) + place(racers.kart(event.racer), 40, 32, 64)
            return PopupContent(t("moment.finish"), home, t("moment.finish.note"))
    return None


def _beside(racer: str, thing: str) -> str:
    return place(racers.pawn(racer), 40, 52, 54) + place(thing, 112, 48, 96, 4)


def _duellist(side: ev.Duelist, x: float) -> str:
    bonus = (
        lettering(f"+{side.bonus}", x + (32 if x < _WIDTH / 2 else -32), 80, 13, RED, "#fff")
        if side.bonus
        else ""
    )
    return place(racers.pawn(side.racer), x, 27, 54) + place(pieces.die(side.rolls[-1]), x, 76, 38) + bonus


@memoised
def EventPopup(look: Look, track: Area, shown: PopupContent | None, avoid: complex) -> ft.Control:
    """It is always mounted, so that it can scale into view, and it moves up or down to keep `avoid` visible.

    Screen readers skip it, since the narration under the dice says the same.
    """
    zoom = min(1.4, max(0.65, min(track.width, track.height) / 400))
    away = avoid - complex(track.width, track.height) / 2
    hides = abs(away.real) < _WIDTH * zoom * 0.62 and abs(away.imag) < _HEIGHT * zoom
    card = None
    if shown:
        card = ft.Container(
            column(
                display_text(shown.title, 19, centred=True),
                picture(document(shown.picture, _WIDTH, _HEIGHT), _WIDTH * zoom, _HEIGHT * zoom),
                text(shown.caption, SMALL, centred=True),
                gap=6,
                centred=True,
            ),
            width=_WIDTH * zoom + 28,
            padding=10,
            bgcolor=look.palette.panel,
            border=ft.Border.all(2, look.palette.ink),
            border_radius=RADIUS,
            shadow=edge_shadow("#55000000", 5),
        )
    return ft.Container(
        ft.Semantics(content=card, exclude_semantics=True) if card else None,
        left=track.left,
        top=track.top,
        width=track.width,
        height=track.height,
        alignment=ft.Alignment(0, copysign(0.85, -away.imag) if hides else 0),
        ignore_interactions=True,
        scale=1 if shown else 0.5,
        animate_scale=look.motion(260, "easeOutBack"),
    )
