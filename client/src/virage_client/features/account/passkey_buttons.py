"""The buttons that save the player with a passkey, and that sign in with one. Both need `Host.passkeys`."""

import asyncio
from base64 import urlsafe_b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App, use_app
from virage_client.device.passkeys import Ceremony, PasskeyError
from virage_client.features.account.offers import Offers
from virage_client.ui.hooks import use_async_action, use_task
from virage_client.ui.widgets.buttons import Button, ButtonKind
from virage_engine.codec import Json

REFRESH_SECONDS = 240
"""Options last ten minutes, and the player needs some of them after the tap."""


def _use_options(app: App, fetch: Callable[[], Awaitable[Json]]) -> tuple[Json, Callable[[], None]]:
    """Options that are fetched ahead of the tap, or None until they come; and what to call once they are spent."""
    options, set_options = ft.use_state(None)
    spent, set_spent = ft.use_state(0)

    async def keep_fresh() -> None:
        while True:
            set_options(None)
            with suppress(ApiError):
                set_options(await fetch())
            await asyncio.sleep(REFRESH_SECONDS)

    # A hidden page's timers may stand still while its options expire.
    use_task(lambda: app.device.host.visibility.run_while_shown(keep_fresh), [spent, app.player])
    return options, lambda: set_spent(lambda count: count + 1)


@ft.component
def _PasskeyButton(
    label: str,
    kind: ButtonKind,
    ceremony: Ceremony,
    fetch_options: Callable[[], Awaitable[Json]],
    on_credential: Callable[[Json], Awaitable[None]],
    *,
    enabled: bool = True,
) -> ft.Control:
    app = use_app()
    passkeys = app.device.host.passkeys
    assert passkeys
    options, spend_options = _use_options(app, fetch_options)
    action = use_async_action(app.show_error)

    async def finish() -> None:
        try:
            await on_credential(await passkeys.after_tap(ceremony, options or await fetch_options()))
        except PasskeyError as error:
            app.show_message(app.t(f"passkey.{error.reason}"))
        finally:
            spend_options()

    on_tap = None if action.busy or not enabled else lambda: action.run(finish)
    return Button(label, on_tap, kind, symbol="key", action=options and passkeys.in_tap(ceremony, options))


@ft.component
def SavePasskeyButton(
    label: str, on_saved: Callable[[], object], kind: ButtonKind = "plain", *, enabled: bool = True
) -> ft.Control:
    app = use_app()

    async def save(credential: Json) -> None:
        try:
            await app.api.access.add_passkey(credential)
        except ApiError as error:
            if error.code != "limit_reached":
                raise
            app.show_message(app.t("passkey.too_many"))
            return
        Offers(app.device).note_saved()
        app.device.host.keep_storage()
        app.show_message(app.t("passkey.saved"))
        on_saved()

    return _PasskeyButton(
        label, kind, "create", lambda: app.api.access.passkey_options(), save, enabled=enabled
    )


def _is_present_players(app: App, credential: Json) -> bool:
    """A passkey's user handle is its player's id."""
    handle = credential["response"].get("userHandle", "")
    return app.player is not None and urlsafe_b64decode(f"{handle}==") == app.player.id.encode()


@ft.component
def PasskeySignInButton(may_leave: Callable[[], Awaitable[bool]] | None = None) -> ft.Control:
    """`may_leave` decides whether to give up the present player, where there can be one."""
    app = use_app()

    async def sign_in(credential: Json) -> None:
        if may_leave and not _is_present_players(app, credential) and not await may_leave():
            return
        try:
            await app.sign_in(lambda api: api.access.sign_in(credential))
        except ApiError as error:
            if error.code != "not_found":
                raise
            app.show_message(app.t("passkey.unknown"))
        else:
            Offers(app.device).note_saved()

    label = app.t("passkey.sign_in")
    return _PasskeyButton(label, "plain", "get", lambda: app.api.access.sign_in_options(), sign_in)
