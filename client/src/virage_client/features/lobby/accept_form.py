"""The button that accepts an invitation. A player with no name yet types one above it."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from virage_client.app.context import use_app
from virage_client.features.account.name_form import name_form, take_name
from virage_client.features.lobby.invitation_draft import InvitationDraft
from virage_client.ui.hooks import use_async_action, use_task
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column


@ft.component
def AcceptForm(
    verb: str, accept: Callable[[], Awaitable[None]], draft: InvitationDraft | None, *, wait: bool = False
) -> ft.Control:
    """A `draft` has accepted already. With `wait`, it only fills in the name."""
    app = use_app()
    came_unnamed, _ = ft.use_state(app.name is None)
    action = use_async_action(app.show_error)

    async def accept_as_drafted(typed: str) -> None:
        if app.name:  # An invitation never renames a player.
            await accept()
        elif error := await take_name(app, typed, accept):
            app.show_message(error)

    async def act_on_draft() -> None:
        if draft and not wait:
            await action.run(partial(accept_as_drafted, draft.name))

    use_task(act_on_draft, [draft])
    if (came_unnamed or app.name is None) and not action.busy:
        name = draft.name if draft else ""
        form = name_form(app, verb, accept, suggested=name)
        # The key makes the field start again from a later draft.
        return column(ft.Container(form, key=f"name:{name}"))
    return Button(verb, None if action.busy else partial(action.run, accept), "primary", height=52)
