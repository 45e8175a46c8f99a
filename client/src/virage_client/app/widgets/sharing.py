"""Buttons that share a link or copy a text."""

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.device import Shared
from virage_client.ui.theme import CHALK
from virage_client.ui.widgets.buttons import Button, ButtonKind, IconButton


async def _share(app: App, route: str, words: str) -> None:
    outcome = await app.device.share(words, app.device.link_to(route))
    if outcome is not Shared.SHEET:
        _report_copy(app, route, outcome is Shared.COPIED)


def _report_copy(app: App, route: str, copied: bool) -> None:
    app.show_message(
        app.t("share.copied") if copied else app.t("share.failed", link=app.device.link_to(route))
    )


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
    return Button(
        label or app.t("share"), (lambda: _share(app, route, words)) if enabled else None, kind, symbol=symbol
    )


@ft.component
def ShareIcon(route: str, words: str) -> ft.Control:
    """For a screen's top bar."""
    app = use_app()
    return IconButton("share", app.t("share"), lambda: _share(app, route, words), CHALK)


@ft.component
def CopyLinkButton(route: str) -> ft.Control:
    app = use_app()

    async def copy() -> None:
        _report_copy(app, route, await app.device.copy(app.device.link_to(route)))

    return Button(app.t("share.copy"), copy, symbol="copy")


@ft.component
def CopyIcon(label: str, value: str, done: str, failed: str) -> ft.Control:
    app = use_app()

    async def copy() -> None:
        app.show_message(done if await app.device.copy(value) else failed)

    return IconButton("copy", label, copy)
