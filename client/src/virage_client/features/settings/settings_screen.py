"""The settings: the player, the appearance, sound and motion, notifications, and in a native build the server."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sheet import Confirm, Sheet
from virage_client.features.account.leaving import use_leave_question
from virage_client.features.account.name_form import name_form
from virage_client.features.account.notification_switch import NotificationsPanel
from virage_client.features.account.passkey_buttons import PasskeySignInButton
from virage_client.features.account.server_form import server_form
from virage_client.features.account.transfer import TransferSheet
from virage_client.features.table.automatic_moves import automatic_moves_toggle
from virage_client.i18n.texts import LANGUAGES
from virage_client.ui.hooks import use_async_action, use_task
from virage_client.ui.theme import LARGE, SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Choice, Toggle
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, row
from virage_client.ui.widgets.text import text


class Dialog(Enum):
    RENAME = auto()
    TRANSFER = auto()
    DELETE = auto()


def _player(app: App, show: Callable[[Dialog], None], may_leave: Callable[[], Awaitable[bool]]) -> ft.Control:
    t = app.t
    return Panel(
        row(
            icon("person", app.palette.ink),
            text(app.name or t("seat.guest"), LARGE, bold=True, lines=1, expand=True),
            Button(t("settings.rename"), partial(show, Dialog.RENAME), height=44),
        ),
        Button(t("devices.title"), partial(app.go, "/devices"), symbol="settings") if app.player else None,
        Button(t("transfer.send"), partial(show, Dialog.TRANSFER), symbol="phone") if app.player else None,
        PasskeySignInButton(may_leave) if app.device.host.passkeys else None,
        Button(t("transfer.have_player"), partial(app.go, "/transfer"), symbol="ticket"),
        Button(t("delete.title"), partial(show, Dialog.DELETE), "danger", symbol="trash")
        if app.name
        else None,
        title=t("settings.player"),
    )


def _appearance(app: App) -> ft.Control:
    t, chosen = app.t, app.preferences
    languages: dict[str | None, str] = dict([(None, t("settings.auto")), *LANGUAGES.items()])
    themes = {None: t("settings.auto"), False: t("settings.light"), True: t("settings.dark")}
    return Panel(
        Choice(
            t("settings.language"),
            languages,
            chosen.language,
            lambda value: app.update_preferences(language=value),
        ),
        Choice(t("settings.theme"), themes, chosen.dark, lambda value: app.update_preferences(dark=value)),
        title=t("settings.appearance"),
    )


def _at_the_table(app: App) -> ft.Control:
    t, chosen = app.t, app.preferences

    def reset_tips() -> None:
        app.update_preferences(tips_seen=())
        app.show_message(t("settings.tips.done"))

    return Panel(
        Toggle(t("settings.sound"), chosen.sound, lambda on: app.update_preferences(sound=on)),
        Toggle(t("settings.haptics"), chosen.haptics, lambda on: app.update_preferences(haptics=on)),
        Toggle(
            t("settings.still"),
            app.look.reduced_motion,
            lambda on: app.update_preferences(reduced_motion=on),
            note=t("settings.still.note"),
        ),
        automatic_moves_toggle(app),
        Button(t("settings.tips"), reset_tips, symbol="bulb") if chosen.tips_seen else None,
        title=t("settings.table"),
        gap=6,
    )


@ft.component
def SettingsScreen() -> ft.Control:
    app = use_app()
    t = app.t
    closed: Dialog | None = None
    dialog, show = ft.use_state(closed)
    action = use_async_action(app.show_error)
    close = partial(show, None)
    may_leave, overlay = use_leave_question()
    use_task(app.refresh_player, [])

    async def renamed() -> None:
        close()

    async def delete() -> None:
        if app.player:
            await app.device.delete_player()
        app.update_preferences(name=None)
        app.go(HOME)
        app.show_message(t("delete.done"))

    if dialog is Dialog.RENAME:
        overlay = Sheet(t("settings.rename"), close, name_form(app, t("save"), renamed))
    elif dialog is Dialog.TRANSFER and app.player:
        overlay = TransferSheet(close)
    elif dialog is Dialog.DELETE and app.name:
        overlay = Confirm(
            t("delete.title"), t("delete.consequence"), t("delete"), lambda: action.run(delete), close
        )
    return Screen(
        t("settings.title"),
        server_form(app) if app.device.native else None,
        _appearance(app),
        _at_the_table(app),
        NotificationsPanel() if app.name and not app.device.native else None,
        _player(app, show, may_leave),
        text(t("settings.credits"), SMALL - 1, app.palette.muted, centred=True),
        overlay=overlay,
    )
