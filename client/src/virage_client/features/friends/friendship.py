"""What can be done about one other player: on their page, and beside their name in a result."""

from functools import partial
from typing import Literal

import flet as ft

from virage_client.app.context import App
from virage_client.app.widgets.sheet import Confirm
from virage_client.features.friends.contacts import ContactBook, Relation, use_contacts
from virage_client.ui.theme import BODY, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, equal_row
from virage_client.ui.widgets.text import labelled, live_region, text


def use_friendship(app: App, player_id: str, name: str) -> tuple[ft.Control | None, ft.Control | None]:
    """The buttons for another player's page, and the question that one of them has opened."""
    t, api, book = app.t, app.api.friends, use_contacts(app)
    nothing: Literal["remove", "block"] | None = None
    asking, ask = ft.use_state(nothing)
    if book.load.value is None or app.player is None or app.player.id == player_id:
        return None, None
    relation, close = book.load.value.relation(player_id), partial(ask, None)
    add, remove = book.change(api.add, player_id), book.change(api.remove, player_id)
    button = partial(Button, height=TOUCH_SIZE, size=BODY)
    block = button(t("friends.block"), lambda: ask("block"), "danger")
    buttons = {
        Relation.NONE: [button(t("friends.add"), add, "primary", symbol="add_person"), block],
        Relation.RECEIVED: [
            button(t("friends.accept"), add, "primary"),
            button(t("friends.refuse"), remove),
            block,
        ],
        Relation.SENT: [button(t("friends.withdraw"), remove), block],
        Relation.FRIEND: [button(t("friends.remove"), lambda: ask("remove")), block],
        Relation.BLOCKED: [button(t("friends.unblock"), book.change(api.unblock, player_id))],
    }[relation]

    async def confirm() -> None:
        close()
        await book.change(api.block if asking == "block" else api.remove, player_id)()

    question = None
    if asking == "block":
        title = t("friends.block.title", name=name)
        question = Confirm(title, t("friends.block.consequence"), t("friends.block"), confirm, close)
    elif asking == "remove":
        title = t("friends.remove.title", name=name)
        question = Confirm(title, t("friends.remove.consequence"), t("friends.remove"), confirm, close)
    state = None if relation is Relation.NONE else live_region(text(t(f"friends.is.{relation}", name=name)))
    return Panel(state, equal_row(*buttons)), question


def friend_button(
    app: App, book: ContactBook, player_id: str, name: str, ink: str, *, enabled: bool
) -> ft.Control | None:
    """It asks or accepts. Once that is done, it only shows how things stand."""
    if book.load.value is None:
        return None
    relation = book.load.value.relation(player_id)
    if relation in (Relation.NONE, Relation.RECEIVED):
        label = app.t("friends.add.name" if relation is Relation.NONE else "friends.accept.name", name=name)
        on_tap = book.change(app.api.friends.add, player_id) if enabled else None
        return IconButton("add_person", label, on_tap, ink)
    symbol = {Relation.FRIEND: "people", Relation.SENT: "check", Relation.BLOCKED: "block"}[relation]
    state = ft.Container(icon(symbol, ink, 18), width=TOUCH_SIZE, alignment=ft.Alignment.CENTER, opacity=0.6)
    return labelled(app.t(f"friends.is.{relation}", name=name), state)
