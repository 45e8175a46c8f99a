"""The button that accepts an invitation. A player with no name yet types one above it."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from virage_client.app.context import use_app
from virage_client.features.lobby.invitation_draft import InvitationDraft
from virage_client.ui.hooks import use_async_action, use_task
from virage_client.ui.text_input import name_error
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.line_form import LineForm
from virage_engine.names import tidy_name


@ft.component
def AcceptForm(
    verb: str, accept: Callable[[], Awaitable[None]], draft: InvitationDraft | None, *, wait: bool = False
) -> ft.Control:
    """A `draft` has accepted already. With `wait`, it only fills in the name."""
    app = use_app()
    t = app.t
    came_unnamed, _ = ft.use_state(app.name is None)
    action = use_async_action(app.show_error)

    async def accept_as(typed: str) -> str | None:
        if error := name_error(typed, t):
            return error
        await app.set_name(tidy_name(typed))
        await accept()
        return None

    async def accept_as_drafted(typed: str) -> None:
        if app.name:  # An invitation never renames a player.
            await accept()
        elif error := await accept_as(typed):
            app.show_message(error)

    async def act_on_draft() -> None:
        if draft and not wait:
            await action.run(partial(accept_as_drafted, draft.name))

    use_task(act_on_draft, [draft])
    if (came_unnamed or app.name is None) and not action.busy:
        name = draft.name if draft else ""
        form = LineForm(t("name.label"), verb, accept_as, app.name or name)
        # The key makes the field start again from a later draft.
        return column(ft.Container(form, key=f"name:{name}"))
    return Button(verb, None if action.busy else partial(action.run, accept), "primary", height=52)
