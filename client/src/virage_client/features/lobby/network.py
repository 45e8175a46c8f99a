"""For screens that must notice the network coming and going."""

import asyncio

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App
from virage_client.ui.hooks import use_count, use_task
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import row
from virage_client.ui.widgets.text import live_region, text

PROBE_SECONDS = 3
RETRY_SECONDS = 5


def use_resume_count(app: App) -> int:
    """How many times the app has resumed. As a task's dependency, it restarts the task after a sleep."""
    return use_count(app.device.host.resumed)


async def _server_answers(app: App) -> bool:
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            await app.api.matches("public", limit=1)
    except TimeoutError:
        return False
    except ApiError as error:
        return not error.passing or error.code == "rate_limited"
    return True


def use_unreachable(app: App) -> bool:
    """Whether the server has been found not to answer. It is asked until it does, and again after a resume."""
    unreachable, set_unreachable = ft.use_state(False)

    async def probe() -> None:
        while app.device.server_url and not await _server_answers(app):
            set_unreachable(True)
            await asyncio.sleep(RETRY_SECONDS)
        set_unreachable(False)

    use_task(probe, [use_resume_count(app)])
    return unreachable


def unreachable_notice(app: App) -> ft.Control:
    muted = app.palette.muted
    return live_region(
        row(icon("offline", muted), text(app.t("home.unreachable"), SMALL, muted, expand=True))
    )
