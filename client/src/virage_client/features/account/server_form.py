"""A native build has no origin of its own, so it asks which server to play on."""

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.line_form import Ask
from virage_client.ui.widgets.text import text


async def choose_server(app: App, address: str) -> str | None:
    """What is wrong with the address, if anything."""
    try:
        await app.device.choose_server(address)
    except ValueError:
        return app.t("server.malformed")
    except ApiError:
        return app.t("server.silent")
    app.changed.send()
    app.say(app.t("server.chosen", address=app.device.server_url))
    return None


def server_form(app: App) -> ft.Control:
    t = app.t
    return Panel(
        text(t("server.note"), SMALL, app.palette.muted),
        Ask(
            t("server.address"),
            t("save"),
            lambda typed: choose_server(app, typed),
            app.device.server_url or "",
        ),
        title=t("server.title"),
    )
