"""The toast: a short message under the top bar. It stays clear of the player's hand, and lets taps through."""

import asyncio

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.hooks import use_changes, use_task
from virage_client.ui.theme import BAR_HEIGHT, BODY, GAP, MARGIN, RADIUS
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.text import live_region, text

WIDEST = 420


def reading_seconds(words: str) -> float:
    return 2 + len(words) / 20


@ft.component
def Toast() -> ft.Control:
    app = use_app()
    use_changes(app.notice_changed)
    notice, palette = app.notice, app.palette

    async def expire() -> None:
        if notice:
            await asyncio.sleep(reading_seconds(notice.words))
            app.notice = None
            app.notice_changed.send()

    use_task(expire, [notice])
    bubble = None
    if notice:
        words = text(notice.words, BODY, palette.page, bold=True, expand=True)
        words.expand_loose = True
        symbol = picture(notice.picture, 36) if notice.picture else icon("info", palette.page)
        bubble = ft.Container(
            live_region(ft.Row([symbol, words], tight=True)),
            padding=ft.Padding.symmetric(horizontal=14, vertical=10),
            bgcolor=palette.ink,
            border_radius=RADIUS,
            shadow=ft.BoxShadow(blur_radius=14, color="#55000000", offset=ft.Offset(0, 4)),
        )
    side = max(MARGIN, (app.width - WIDEST) / 2)
    return ft.Container(
        ft.Container(
            bubble, alignment=ft.Alignment.TOP_CENTER, padding=ft.Padding(side, BAR_HEIGHT + GAP, side, 0)
        ),
        ignore_interactions=True,
    )
