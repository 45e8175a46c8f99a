"""The warning beside an invitation whose link no other device could open."""

from urllib.parse import urlsplit

import flet as ft

from virage_client.app.context import App
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import text


def loopback_advice(app: App) -> ft.Control | None:
    if urlsplit(app.device.link_to("")).hostname not in ("127.0.0.1", "localhost", "::1"):
        return None
    command = text("virage serve --lan", SMALL, bold=True)
    command.style = ft.TextStyle(letter_spacing=1.2)  # Or the two hyphens read as one dash.
    return column(text(app.t("waiting.loopback"), SMALL, app.palette.muted), command, gap=2)
