"""Placeholders for content that is loading, failed to load, or is empty."""

from typing import Any

import flet as ft

from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Load
from virage_client.ui.look import use_look
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import live_region, text


@ft.component
def EmptyState(symbol: str, words: str, action: ft.Control | None = None) -> ft.Control:
    muted = use_look().palette.muted
    notice = column(
        icon(symbol, muted, 40),
        live_region(text(words, colour=muted, centred=True)),
        action,
        gap=12,
        centred=True,
    )
    return ft.Container(notice, padding=ft.Padding.symmetric(horizontal=16, vertical=32))


@ft.component
def LoadingState(load: Load[Any]) -> ft.Control:
    """Says that a request is loading, or shows its error with Retry. It has no spinner, which would use the CPU."""
    t = use_look().t
    if load.error is None:
        return EmptyState("clock", t("loading"))
    return EmptyState("warning", error_text(load.error, t), Button(t("retry"), load.retry, symbol="again"))
