"""The frame of a screen: a bar with the way back, and a column that scrolls."""

from collections.abc import Sequence

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.theme import CHALK, COLUMN
from virage_client.ui.widgets.buttons import IconButton
from virage_client.ui.widgets.frame import bar, centred, footing, layered, scrolling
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
    widest: float = COLUMN,
) -> ft.Control:
    """Without `scroll`, one control gets all the room under the bar. `actions` stand on the bar."""
    app = use_app()
    top = bar(
        app.width,
        IconButton("back", app.t("back"), app.back, CHALK),
        grow(heading(title, 20, CHALK)),
        *actions,
    )
    body = scrolling(centred(column(*controls, gap=14), app.width, widest)) if scroll else grow(controls[0])
    foot = footing(centred(footer, app.width, vertical=10), app.palette) if footer else None
    return layered(app.width, app.height, [top, body, foot], overlay)
