"""The question that comes before a device gives its player up, by signing out or by signing in as another."""

import asyncio
from collections.abc import Awaitable, Callable

import flet as ft

from virage_client.api import ApiError, Client
from virage_client.app.context import use_app
from virage_client.app.widgets.sheet import Sheet
from virage_client.features.account.recovery import NewRecoveryCode
from virage_client.features.account.ways_in import WaysIn
from virage_client.ui.hooks import use_accepts_taps
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.fields import ErrorMessage
from virage_client.ui.widgets.layout import column, equal_row
from virage_client.ui.widgets.text import text


@ft.component
def LeaveSheet(title: str, verb: str, ways: WaysIn, on_confirm: Action, on_close: Action) -> ft.Control:
    """It says how the player can come back. If they couldn't, it offers their recovery code first."""
    app = use_app()
    t, accepts_taps = app.t, use_accepts_taps()
    keeping, set_keeping = ft.use_state(False)
    would_be_lost = not ways.ways_back and not keeping
    if keeping:
        body = NewRecoveryCode()
    elif would_be_lost:
        keep = Button(t("recovery.make"), lambda: set_keeping(True), "primary", symbol="ticket")
        body = column(ErrorMessage(t("leave.lost", name=app.name)), keep, gap=12)
    else:
        listed = t.join_list([t(f"leave.by_{way}") for way in ways.ways_back])
        body = text(t("leave.kept", name=app.name, ways=listed))
    confirm = Button(verb, on_confirm if accepts_taps else None, "danger" if would_be_lost else "primary")
    return Sheet(
        title,
        on_close,
        body,
        equal_row(Button(t("cancel"), on_close), confirm),
        on_stray_tap=(lambda: None) if keeping else None,
    )


async def _has_something_to_lose(api: Client, player_id: str) -> bool:
    from virage_client.api.history_models import Selection  # Slow to import, and seldom needed here.

    playing, played, friends = await asyncio.gather(
        api.matches(limit=1), api.history.matches(Selection(player=player_id), limit=1), api.friends.all()
    )
    return bool(playing.items or played.items or friends)


def use_leave_question() -> tuple[Callable[[], Awaitable[bool]], ft.Control | None]:
    """A function to call before signing in, which asks if the present player has matches or friends; and its sheet."""
    app = use_app()
    none: tuple[WaysIn, asyncio.Future[bool]] | None = None
    question, set_question = ft.use_state(none)

    async def may_leave() -> bool:
        api, player = app.api, app.player
        try:
            if player is None or not await _has_something_to_lose(api, player.id):
                return True
            ways = await WaysIn.read(api)
        except ApiError:
            if app.player is None:  # The server has just said that it no longer knows them.
                return True
            raise
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        set_question((ways, answer))
        try:
            return await answer
        finally:
            set_question(None)

    if question is None:
        return may_leave, None
    ways, answer = question

    def reply(leave: bool) -> None:
        if not answer.done():
            answer.set_result(leave)

    title, verb = app.t("leave.switch.title"), app.t("leave.switch")
    return may_leave, LeaveSheet(title, verb, ways, lambda: reply(True), lambda: reply(False))
