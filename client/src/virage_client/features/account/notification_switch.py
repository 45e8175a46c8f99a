"""The switch for notifications in Settings, and the button that an offer has in its place."""

from collections.abc import Callable
from functools import partial

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App, use_app
from virage_client.device.notifications import NotificationState
from virage_client.features.account.offers import Offers
from virage_client.ui.hooks import use_async_action
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Toggle
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.text import text


def _ask_in_tap(app: App) -> "ft.ClientAction | None":
    notifier = app.device.host.notifier
    return notifier.ask_in_tap() if notifier else None


async def _turn_on(app: App) -> None:
    """Follow a tap whose action was `_ask_in_tap`, and say how it went."""
    notifier = app.device.host.notifier
    assert notifier
    await notifier.ask_after_tap()
    if notifier.permission != "granted":
        app.show_message(app.t("notify.refused"))
        return
    try:
        await app.request_as_player(lambda _: app.device.notifications.turn_on(app.t.language))
    except OSError:
        app.show_message(app.t("notify.no_service"))
    except ApiError as error:
        if error.code not in ("invalid_request", "limit_reached"):
            raise
        app.show_message(app.t(f"notify.{error.code}"))
    else:
        app.show_message(app.t("notify.done"))


async def _turn_off(app: App) -> None:
    Offers(app.device).stop_offering("notify")
    await app.device.notifications.turn_off()


@ft.component
def NotifyButton(on_done: Callable[[], object]) -> ft.Control:
    app = use_app()
    action = use_async_action(app.show_error)

    async def turn_on() -> None:
        try:
            await _turn_on(app)
        finally:
            on_done()

    on_tap = None if action.busy else partial(action.run, turn_on)
    return Button(app.t("notify.turn_on"), on_tap, height=TOUCH_SIZE, action=_ask_in_tap(app))


@ft.component
def NotificationsPanel() -> ft.Control:
    """Where there can be no switch, it says why."""
    app = use_app()
    t, state = app.t, app.device.notifications.state
    action = use_async_action(app.show_error)
    if state in (NotificationState.ON, NotificationState.OFF):
        on = state is NotificationState.ON
        label, note = t("notify.switch"), t("notify.working" if action.busy and not on else "notify.note")
        switch = Toggle(
            label,
            on,
            lambda wanted: action.run(partial(_turn_on if wanted else _turn_off, app)),
            note=note,
            action=None if on or action.busy else _ask_in_tap(app),
        )
        return Panel(switch, title=t("notify.title"), gap=6)
    how = Button(t("install.how"), partial(app.go, "/devices"))
    return Panel(
        text(t(f"notify.{state}"), SMALL + 1, app.palette.muted),
        how if state is NotificationState.NEEDS_INSTALLING and app.player else None,
        title=t("notify.title"),
    )
