"""The bar next to the hand: what the selected card does or why it can't be played, and the buttons to play it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import flet as ft

from virage_client.boards.mille_bornes_common.art.vehicles import pawn
from virage_client.boards.mille_bornes_common.choices import CardChoices, advice, threat
from virage_client.boards.mille_bornes_common.layout import GAP, Box
from virage_client.boards.mille_bornes_common.table import TableScene
from virage_client.boards.mille_bornes_common.wording import car_name, card_name, crew_names
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, ButtonKind, edge_shadow, tappable
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import live_region, sentences, text
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Attack, Play

_PLAY_WIDTH = 88
_ATTACK_WIDTH = 102
_BESIDE_ATTACKS = 230
"""The width to keep for the card's name and the Discard button."""
_TWO_LINES = 48
"""How many characters fit under a title, beside two buttons, on the narrowest phone."""


class Question(NamedTuple):
    """A decision of a game's own, which needs no card."""

    title: str
    note: str
    answers: Mapping[str, object]
    """Each button's label and move."""


def action_bar(
    scene: TableScene,
    chosen: CardChoices | Question | None,
    box: Box,
    look: Look,
    on_move: Callable[[object], None],
) -> ft.Control:
    t, table, attack = look.t, scene.view, scene.view.pending_attack
    buttons: list[ft.Control] = []

    def button(label: str, move: object, kind: ButtonKind) -> ft.Control:
        kind = "signal" if move == scene.suggested else kind
        return Button(label, partial(on_move, move), kind, height=TOUCH_SIZE + 2, size=SMALL + 1)

    if attack and table.seat in table.crew(attack.target):
        note = card_name(attack.card, t) if COUP_FOURRE in scene.moves else threat(attack.card, t)
        title = t("table.attacked", name=scene.names[attack.attacker])
        words = _tip_for(sentences(title, note), scene) or _words(title, note, look, True)
        # Accepting is left to a tap or the clock: an instant answer would show that the safety is missing.
        if ACCEPT in scene.moves:
            buttons = [
                button(t("table.accept"), ACCEPT, "plain" if COUP_FOURRE in scene.moves else "primary")
            ]
    elif isinstance(chosen, Question):
        words = _words(chosen.title, chosen.note, look, False)
        buttons = [button(label, move, "primary") for label, move in chosen.answers.items()]
    elif chosen:
        crowded = len(chosen.plays) > 2 or bool(chosen.plays and len(chosen.note) > _TWO_LINES)
        words = (
            _note_alone(chosen.note, look)
            if crowded
            else _words(chosen.title, chosen.note, look, chosen.refused)
        )
        if chosen.discard:
            buttons.append(button(t("table.discard"), chosen.discard, "plain"))
        worded = len(chosen.plays) * (_ATTACK_WIDTH + GAP) <= box.width - _BESIDE_ATTACKS
        buttons += [
            ft.Container(button(t("table.play"), move, "primary"), width=_PLAY_WIDTH)
            if isinstance(move, Play)
            else _target(scene, move, look, on_move, worded=worded)
            for move in chosen.plays
        ]
    elif attack:
        target = car_name(table, attack.target, scene.names, t)
        title = t("table.attacking", name=scene.names[attack.attacker], target=target)
        words = _words(title, t("table.awaiting", card=card_name(attack.card, t)), look, False)
    else:
        ink = look.palette.ink if scene.moves else look.palette.muted
        note = advice(scene.view, scene.moves, t)
        words = _tip_for(note, scene) or text(note, SMALL + 1, ink, centred=True, lines=3, tight=True)
    # A tip of three lines takes up the gaps above and below the bar.
    room = box._replace(y=box.y - GAP + 1, height=box.height + 2 * GAP - 2)
    return ft.Container(
        row(grow(words), *buttons, gap=GAP), padding=ft.Padding.only(left=2, bottom=2), **room.position
    )


def _tip_for(words: str, scene: TableScene) -> ft.Control | None:
    """The tip, if there is one. It takes the place of `words` and so hides nothing. Screen readers get both."""
    if scene.tip is None:
        return None
    return ft.Semantics(content=scene.tip(), label=words, container=True)


def _words(title: str, note: str, look: Look, alarming: bool) -> ft.Control:
    heading = text(title, SMALL + 1, look.palette.ink, bold=True, lines=2, tight=True)
    body = text(note, SMALL - 0.5, look.palette.bad if alarming else look.palette.muted, lines=3, tight=True)
    return live_region(column(heading, body, gap=0))


def _note_alone(note: str, look: Look) -> ft.Control:
    """A note with no title. The selected card is fully visible, so its name can be left out."""
    return live_region(text(note, SMALL - 0.5, look.palette.ink, lines=4, tight=True))


def _target(
    scene: TableScene, move: Attack, look: Look, on_move: Callable[[object], None], *, worded: bool
) -> ft.Control:
    """The button that attacks a car, showing its pawn. With `worded`, it also has a label."""
    palette, hinted = look.palette, move == scene.suggested
    content: ft.Control = picture(pawn(scene.view.vehicles[move.target]), 28 if worded else 36)
    if worded:
        word = text(
            look.t("table.attack_button"),
            SMALL + 1,
            ASPHALT if hinted else palette.on_primary,
            bold=True,
            lines=1,
        )
        content = ft.Row([content, word], spacing=5, tight=True)
    face = ft.Container(
        content,
        width=_ATTACK_WIDTH if worded else TOUCH_SIZE + 2,
        height=TOUCH_SIZE + 2,
        alignment=ft.Alignment.CENTER,
        bgcolor=SIGNAL if hinted else palette.primary if worded else palette.panel,
        border=ft.Border.all(2.5, palette.primary),
        border_radius=RADIUS,
        shadow=edge_shadow(palette.primary_edge),
    )
    crew = crew_names(scene.view, move.target, scene.names, look.t)
    return tappable(face, look.t("table.attack", name=crew), partial(on_move, move))
