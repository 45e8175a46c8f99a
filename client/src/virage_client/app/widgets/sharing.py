"""Buttons that share a link or copy a text.

Safari allows either only during a tap, which is over by the time Python hears of it. So each button tells Flutter
beforehand what to do.
"""

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.device import Shared
from virage_client.ui.theme import CHALK
from virage_client.ui.widgets.buttons import Button, ButtonKind, IconButton


class _Sharing:
    def __init__(self, app: App, route: str, words: str) -> None:
        self._app, self._words, self._link = app, words, app.device.link_to(route)
        self.action = app.device.host.share_in_tap(words, self._link)

    async def on_tap(self) -> None:
        if await self._app.device.host.share_after_tap(self._words, self._link) is Shared.COPIED:
            self._app.show_message(self._app.t("share.copied"))


@ft.component
def ShareButton(
    route: str,
    words: str,
    kind: ButtonKind = "plain",
    *,
    label: str = "",
    symbol: str = "share",
    enabled: bool = True,
) -> ft.Control:
    app = use_app()
    sharing = _Sharing(app, route, words)
    on_tap = sharing.on_tap if enabled else None
    return Button(label or app.t("share"), on_tap, kind, symbol=symbol, action=sharing.action)


@ft.component
def ShareIcon(route: str, words: str) -> ft.Control:
    """For a screen's top bar."""
    app = use_app()
    sharing = _Sharing(app, route, words)
    return IconButton("share", app.t("share"), sharing.on_tap, CHALK, action=sharing.action)


@ft.component
def CopyLinkButton(route: str) -> ft.Control:
    app = use_app()
    copy = ft.CopyToClipboard(app.device.link_to(route))
    return Button(
        app.t("share.copy"), lambda: app.show_message(app.t("share.copied")), symbol="copy", action=copy
    )


@ft.component
def CopyIcon(label: str, value: str, done: str) -> ft.Control:
    app = use_app()
    return IconButton("copy", label, lambda: app.show_message(done), action=ft.CopyToClipboard(value))
