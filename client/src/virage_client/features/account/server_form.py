"""The form in which a native build is given its server's address."""

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.text import text


async def choose_server(app: App, address: str) -> str | None:
    """Switch to the server at `address`. Return an error message if that fails."""
    try:
        await app.device.choose_server(address)
    except ValueError:
        return app.t("server.malformed")
    except ApiError:
        return app.t("server.silent")
    app.changed.send()
    app.show_message(app.t("server.chosen", address=app.device.server_url))
    return None


def server_form(app: App) -> ft.Control:
    t = app.t
    return Panel(
        text(t("server.note"), SMALL, app.palette.muted),
        LineForm(
            t("server.address"),
            t("save"),
            lambda typed: choose_server(app, typed),
            app.device.server_url or "",
        ),
        title=t("server.title"),
    )
