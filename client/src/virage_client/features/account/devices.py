"""The screen at `/devices`: the player's passkeys, recovery code, devices and programs."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TypeAlias

import flet as ft

from virage_client.api.access import Passkey
from virage_client.api.models import Token
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sheet import Confirm
from virage_client.features.account.leaving import LeaveSheet
from virage_client.features.account.passkey_buttons import SavePasskeyButton
from virage_client.features.account.program_token import ProgramTokenSheet
from virage_client.features.account.recovery import RecoverySheet
from virage_client.features.account.transfer import TransferSheet
from virage_client.features.account.way_wording import days_ago, way_name, way_note
from virage_client.features.account.ways_in import WaysIn
from virage_client.ui.hooks import use_async_action, use_load
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, column, grow, row
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import text


class Dialog(Enum):
    RECOVERY = auto()
    TRANSFER = auto()
    PROGRAM = auto()


Opened: TypeAlias = Dialog | Token | Passkey | None
"""The sheet that is open. A token or a passkey stands for the question whether to remove it."""
Show: TypeAlias = Callable[[Opened], None]


def _note(app: App, words: str) -> ft.Control:
    return text(words, SMALL + 1, app.palette.muted)


def _kind(way: Token | Passkey) -> str:
    """The start of the keys of its texts."""
    if isinstance(way, Passkey):
        return "passkey"
    return "devices" if way.scope == "full" else "program"


def _rows(app: App, ways: Sequence[Token | Passkey], symbol: str, show: Show) -> list[ft.Control]:
    t, palette = app.t, app.palette

    def way_row(way: Token | Passkey) -> ft.Control:
        name, note = way_name(way, t), way_note(way, t)
        remove = t(f"{_kind(way)}.remove.named", name=f"{name} ({note})")
        return row(
            icon(symbol, palette.ink),
            grow(column(text(name, bold=True), text(note, SMALL, palette.muted), gap=0)),
            IconButton("trash", remove, partial(show, way), palette.bad),
            gap=10,
        )

    return [way_row(way) for way in ways]


def _install_panel(app: App, ways: WaysIn) -> ft.Control:
    t = app.t
    steps = ["install.saved" if ways.saved else "install.save", "install.add", "install.sign_in"]
    return Panel(
        _note(app, t("install.note")),
        *(
            row(text(f"{number}.", bold=True), text(t(step), expand=True))
            for number, step in enumerate(steps, 1)
        ),
        title=t("install.title"),
    )


def _passkeys_panel(app: App, ways: WaysIn, show: Show, reload: Action) -> ft.Control | None:
    t, possible = app.t, app.device.host.passkeys is not None
    if not possible and not ways.passkeys:
        return None
    label = t("passkey.add" if ways.passkeys else "passkey.save")
    return Panel(
        _note(app, t("passkey.note")),
        *_rows(app, ways.passkeys, "key", show),
        SavePasskeyButton(label, reload, "plain" if ways.saved else "primary") if possible else None,
        title=t("passkey.title"),
    )


def _recovery_panel(app: App, ways: WaysIn, show: Show) -> ft.Control:
    t = app.t
    if ways.code_made_at:
        note = t("recovery.made", when=days_ago(ways.code_made_at, t))
        button = Button(t("recovery.replace"), partial(show, Dialog.RECOVERY), symbol="again")
    else:
        note = t("recovery.note")
        button = Button(t("recovery.make"), partial(show, Dialog.RECOVERY), symbol="ticket")
    return Panel(_note(app, note), button, title=t("recovery.title"))


def _devices_panel(app: App, ways: WaysIn, show: Show) -> ft.Control:
    return Panel(
        *_rows(app, ways.devices, "phone", show),
        Button(app.t("transfer.send"), partial(show, Dialog.TRANSFER), symbol="plus"),
        title=app.t("devices.signed_in"),
    )


def _programs_panel(app: App, ways: WaysIn, show: Show) -> ft.Control:
    return Panel(
        _note(app, app.t("program.note")),
        *_rows(app, ways.programs, "bot", show),
        Button(app.t("program.new"), partial(show, Dialog.PROGRAM), symbol="plus"),
        title=app.t("program.title"),
    )


@ft.component
def RemovalSheet(way: Token | Passkey, ways: WaysIn, on_close: Action) -> ft.Control:
    app = use_app()
    t, kind = app.t, _kind(way)
    action = use_async_action(app.show_error)

    async def sign_out() -> None:
        await app.device.sign_out()
        app.update_preferences(name=None)
        app.go(HOME)
        app.show_message(t("leave.sign_out.done"))

    async def remove() -> None:
        try:
            await (app.api.access.remove_passkey if kind == "passkey" else app.api.revoke_token)(way.id)
        finally:
            on_close()

    if isinstance(way, Token) and way.current:
        title, verb = t("leave.sign_out.title"), t("devices.remove")
        return LeaveSheet(title, verb, ways, partial(action.run, sign_out), on_close)
    consequence = t(f"{kind}.remove.consequence", name=way_name(way, t))
    if ways.is_last_way_back(way):
        consequence += f" {t('devices.last_way')}"
    verb = t(f"{kind}.remove")
    return Confirm(t(f"{kind}.remove.title"), consequence, verb, partial(action.run, remove), on_close)


def _sheet(opened: Opened, ways: WaysIn, close: Action) -> ft.Control | None:
    match opened:
        case None:
            return None
        case Dialog.RECOVERY:
            return RecoverySheet(ways.code_made_at is not None, close)
        case Dialog.TRANSFER:
            return TransferSheet(close)
        case Dialog.PROGRAM:
            return ProgramTokenSheet(close)
        case way:
            return RemovalSheet(way, ways, close)


@ft.component
def _PlayersDevices() -> ft.Control:
    app = use_app()
    closed: Opened = None
    opened, show = ft.use_state(closed)
    load = use_load(lambda: WaysIn.read(app.api), [])
    latest = ft.use_ref(load.value)  # The lists stay on the screen while they are read again.
    ways = latest.current = None if load.error else load.value or latest.current
    if ways is None:
        return Screen(app.t("devices.title"), LoadingState(load))

    def close() -> None:
        show(None)
        load.retry()

    return Screen(
        app.t("devices.title"),
        _install_panel(app, ways) if app.device.host.installs_apart else None,
        _passkeys_panel(app, ways, show, load.retry),
        _recovery_panel(app, ways, show),
        _devices_panel(app, ways, show),
        _programs_panel(app, ways, show),
        overlay=_sheet(opened, ways, close),
    )


@ft.component
def DevicesScreen() -> ft.Control:
    app = use_app()
    if app.player:
        return ft.Container(_PlayersDevices(), key=app.player.id)
    sign_in = Button(app.t("transfer.have_player"), partial(app.go, "/transfer"))
    return Screen(app.t("devices.title"), EmptyState("person", app.t("devices.no_player"), sign_in))
