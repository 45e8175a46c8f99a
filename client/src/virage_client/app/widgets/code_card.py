"""An invitation or transfer code, beside the QR code of its link."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.device.qr import qr_svg
from virage_client.ui.text_input import format_code
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, text


@ft.component
def CodeCard(code: str, route: str, note: str) -> ft.Control:
    app = use_app()
    t, link = app.t, app.device.link_to(route)
    qr = ft.use_memo(lambda: qr_svg(link), [link])
    letters = labelled(t("code.name", code=format_code(code)), text(format_code(code), 24, bold=True), "code")
    return row(
        ft.Container(picture(qr, 136, label=t("code.qr")), border_radius=10),
        grow(column(letters, text(note, SMALL, app.palette.muted), gap=4)),
        gap=14,
    )
