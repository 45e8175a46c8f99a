"""The standard screen: a top bar with a title and Back, over a scrolling column."""

from collections.abc import Sequence

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.theme import CHALK, COLUMN_WIDTH
from virage_client.ui.widgets.buttons import IconButton
from virage_client.ui.widgets.frame import bottom_bar, centred, scrolling, top_bar, with_overlay
from virage_client.ui.widgets.layout import column, grow
from virage_client.ui.widgets.text import heading


@ft.component
def Screen(
    title: str,
    *controls: ft.Control | None,
    actions: Sequence[ft.Control] = (),
    footer: ft.Control | None = None,
    overlay: ft.Control | None = None,
    scroll: bool = True,
    widest: float = COLUMN_WIDTH,
) -> ft.Control:
    """`actions` go on the top bar. With `scroll` off, the first control fills the room under the bar."""
    app = use_app()
    top = top_bar(
        app.width,
        IconButton("back", app.t("back"), app.back, CHALK),
        grow(heading(title, 20, CHALK)),
        *actions,
    )
    body = scrolling(centred(column(*controls, gap=14), app.width, widest)) if scroll else grow(controls[0])
    foot = bottom_bar(centred(footer, app.width, vertical=10), app.palette) if footer else None
    return with_overlay(app.width, app.height, [top, body, foot], overlay)
