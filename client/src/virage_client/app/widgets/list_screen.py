"""A screen that Back finds scrolled to where it was left."""

from collections.abc import Sequence
from typing import cast

import flet as ft

from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_scroll
from virage_client.app.widgets.screen import Screen
from virage_client.ui.widgets.frame import centred, scrolling
from virage_client.ui.widgets.layout import column


@ft.component
def ListScreen(
    title: str,
    *controls: ft.Control | None,
    actions: Sequence[ft.Control] = (),
    footer: ft.Control | None = None,
    overlay: ft.Control | None = None,
) -> ft.Control:
    body = scrolling(centred(column(*controls, gap=14), use_app().width))
    use_kept_scroll(cast("ft.Column", body))
    return Screen(title, body, actions=actions, footer=footer, overlay=overlay, scroll=False)
