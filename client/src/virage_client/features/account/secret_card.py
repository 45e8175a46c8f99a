"""A secret that is shown once, with a button to copy it."""

from collections.abc import Sequence

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.theme import RADIUS
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import labelled, text


@ft.component
def SecretCard(secret: str, parts: Sequence[str], size: float) -> ft.Control:
    """It is drawn as `parts`, between which a line may break."""
    app = use_app()
    letters = ft.Row(
        [text(part, size, bold=True) for part in parts],
        wrap=True,
        spacing=3,
        run_spacing=2,
        alignment=ft.MainAxisAlignment.CENTER,
    )
    well = ft.Container(
        letters, padding=ft.Padding(6, 14, 6, 14), bgcolor=app.palette.well, border_radius=RADIUS
    )
    copy = Button(
        app.t("secret.copy"),
        lambda: app.show_message(app.t("secret.copied")),
        symbol="copy",
        action=ft.CopyToClipboard(secret),
    )
    return column(labelled(secret, well, "secret"), copy, gap=12)
