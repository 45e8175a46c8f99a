"""What stands in for content that is on its way, failed to come, or doesn't exist."""

from typing import Any

import flet as ft

from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Load
from virage_client.ui.look import use_look
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import announced, text


@ft.component
def Empty(symbol: str, words: str, action: ft.Control | None = None) -> ft.Control:
    muted = use_look().palette.muted
    notice = column(
        icon(symbol, muted, 40),
        announced(text(words, colour=muted, centred=True)),
        action,
        gap=12,
        centred=True,
    )
    return ft.Container(notice, padding=ft.Padding.symmetric(horizontal=16, vertical=32))


@ft.component
def Pending(load: Load[Any]) -> ft.Control:
    """A load that has no value yet. It stays still, as a spinner would take the processor from the work."""
    t = use_look().t
    if load.error is None:
        return Empty("clock", t("loading"))
    return Empty("warning", error_text(load.error, t), Button(t("retry"), load.retry, symbol="again"))
