"""Signing up on a private server, which takes a name, and the members' code unless a link has brought it."""

from collections.abc import Callable

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import use_app
from virage_client.app.widgets.screen import Screen
from virage_client.device.server_facts import LONGEST_MEMBERS_CODE, members_code_in
from virage_client.ui.hooks import use_async_action
from virage_client.ui.text_input import name_error
from virage_client.ui.theme import BODY, SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import TextEntry
from virage_client.ui.widgets.text import heading, text
from virage_engine.names import tidy_name


@ft.component
def MembersScreen() -> ft.Control:
    """Where the app leads someone whose sign-up was refused for want of the code."""
    app = use_app()
    signed_up = app.player is not None
    ft.use_effect(lambda: app.back() if signed_up else None, [signed_up])
    return SignUpScreen()


@ft.component
def SignUpScreen(on_name: Callable[[str], None] = lambda _: None) -> ft.Control:
    app = use_app()
    t, route = app.t, app.navigation.current
    asks_code = app.device.server.members_code is None
    # Refs and not state, because the last keystroke and Enter can both come before a redraw.
    name, code = ft.use_ref(app.name or ""), ft.use_ref("")
    name_fault, set_name_fault = ft.use_state("")
    code_fault, set_code_fault = ft.use_state("")
    action = use_async_action(app.show_error)

    def edit_name(value: str) -> None:
        name.current = value
        set_name_fault("")

    def edit_code(value: str) -> None:
        code.current = value
        set_code_fault("")

    async def sign_up() -> None:
        typed_name, typed_code = name.current or "", (code.current or "").strip()
        if fault := name_error(typed_name, t):
            set_name_fault(fault)
        elif asks_code and not typed_code:
            set_code_fault(t("members.blank"))
        else:
            given = members_code_in(typed_code) or typed_code[:LONGEST_MEMBERS_CODE]
            on_name(typed_name)
            try:
                await app.sign_up(tidy_name(typed_name), given if asks_code else None)
            except ApiError as error:
                if not error.members_only:
                    raise
                set_code_fault(t("members.wrong" if asks_code else "members.old_link"))

    async def submit() -> None:
        await action.run(sign_up)

    def have_player() -> None:
        app.route_after_sign_in = route
        app.go("/transfer")

    return Screen(
        t("members.title"),
        heading(t("welcome.question"), 22),
        text(t("members.needs_code" if asks_code else "members.has_code")),
        TextEntry(t("name.label"), name.current or "", edit_name, submit, error=name_fault),
        TextEntry(t("members.code"), code.current or "", edit_code, submit, error=code_fault)
        if asks_code
        else None,
        Button(t("welcome.go"), None if action.busy else submit, "primary", height=52),
        text(t("members.note"), SMALL, app.palette.muted, centred=True),
        Button(t("transfer.have_player"), have_player, "quiet", size=BODY),
    )
