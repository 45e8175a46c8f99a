"""The podium of a finished competition."""

from collections.abc import Mapping, Sequence

import flet as ft

from virage_client.api.competition_models import Standing
from virage_client.app.context import App
from virage_client.features.competitions.wording import points_text
from virage_client.ui.theme import ASPHALT, BODY, MEDALS, SMALL
from virage_client.ui.widgets.art import finish_flags
from virage_client.ui.widgets.layout import column, grow
from virage_client.ui.widgets.text import display_text, labelled, text

MOST_NAMED = 3
"""On one step. Any others who share the place are counted."""
_HEIGHTS = {2: 74, 1: 98, 3: 58}
"""From left to right."""


def steps(standings: Sequence[Standing]) -> dict[int, list[Standing]]:
    """Who stands on each step, from left to right. After a tie, a place has nobody and so no step."""
    placed = {
        place: [each for each in standings if each.place == place and each.status == "active" and each.played]
        for place in _HEIGHTS
    }
    return {place: people for place, people in placed.items() if people}


def _step(app: App, place: int, people: Sequence[Standing], names: Mapping[str, str]) -> ft.Control:
    t, points = app.t, points_text(people[0].points, app.t)
    lines = [names[each.player_id] for each in people[:MOST_NAMED]]
    if others := len(people) - len(lines):
        lines.append(t("competition.podium.others", count=others))
    block = ft.Container(
        column(
            display_text(str(place), 34 if place == 1 else 24, ASPHALT),
            text(points, SMALL - 1, ASPHALT, bold=True, centred=True),
            gap=0,
            centred=True,
        ),
        height=_HEIGHTS[place],
        alignment=ft.Alignment.CENTER,
        bgcolor=MEDALS[place],
        border_radius=ft.BorderRadius(12, 12, 0, 0),
    )
    step = column(
        finish_flags(42, cup=True) if place == 1 else None,
        *(text(line, BODY - 2, bold=True, centred=True, tight=True) for line in lines),
        block,
        gap=5,
    )
    return grow(labelled(f"{t.ordinal(place)}, {t.join_list(lines)}, {points}", step, f"podium-{place}"))


def podium(app: App, standings: Sequence[Standing], short_names: Mapping[str, str]) -> ft.Control:
    blocks = [_step(app, place, people, short_names) for place, people in steps(standings).items()]
    return ft.Container(
        ft.Row(blocks, spacing=4, vertical_alignment=ft.CrossAxisAlignment.END),
        border=ft.Border(bottom=ft.BorderSide(4, app.palette.line)),
    )
