"""The screen at `/friends`: requests, friends, recent opponents and blocked players."""

import os
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import flet as ft

from virage_client.api import NewMatch
from virage_client.api.friends import Person
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route, player_route
from virage_client.app.widgets.game_choice import game_choice
from virage_client.app.widgets.screen import Screen
from virage_client.boards.registry import game_ids
from virage_client.features.friends.contacts import ContactBook, Contacts, Relation, use_contacts
from virage_client.features.friends.person_row import invite_button, person_row
from virage_client.i18n.names import player_names
from virage_client.ui.hooks import use_async_action
from virage_client.ui.theme import ASPHALT, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_engine.registry import get_game


@ft.component
def _FriendsPanel(contacts: Contacts, names: Mapping[str, str]) -> ft.Control:
    """Invite opens the smallest table of the chosen game, with no clock."""
    app = use_app()
    t, action = app.t, use_async_action(app.show_error)
    game, set_game = ft.use_state(game_ids()[0])
    # So that a second tap, after a lost answer, opens the same table.
    keys = ft.use_memo(lambda: defaultdict[tuple[str, str], str](lambda: os.urandom(16).hex()), [])

    async def invite(friend_id: str) -> None:
        new = NewMatch(game, get_game(game).min_seats, invite=[friend_id])
        app.go(match_route((await app.api.create_match(new, key=keys[game, friend_id])).id))

    return Panel(
        game_choice(t("friends.game"), game, set_game, t),
        *(
            person_row(
                app,
                names[friend.id],
                invite_button(app, names[friend.id], partial(action.run, partial(invite, friend.id))),
                online=friend.online,
                on_tap=partial(app.go, player_route(friend.id)),
            )
            for friend in contacts.having(Relation.FRIEND)
        ),
        title=t("friends.mine"),
    )


def _panels(app: App, book: ContactBook, contacts: Contacts) -> list[ft.Control | None]:
    t, api, names = app.t, app.api.friends, player_names(contacts.everyone, app.t)

    def round_button(
        person: Person, symbol: str, key: str, call: Callable[[str], Awaitable[object]], *, loud: bool = False
    ) -> ft.Control:
        ink, fill = (ASPHALT, SIGNAL) if loud else (None, app.palette.well)
        return IconButton(symbol, t(key, name=names[person.id]), book.change(call, person.id), ink, fill)

    def line(person: Person, *buttons: ft.Control) -> ft.Control:
        return person_row(app, names[person.id], *buttons, on_tap=partial(app.go, player_route(person.id)))

    def unblock(person: Person) -> ft.Control:
        name = t("friends.unblock.name", name=names[person.id])
        return Button(t("friends.unblock"), book.change(api.unblock, person.id), name=name, height=TOUCH_SIZE)

    def panel(title: str, lines: list[ft.Control]) -> ft.Control | None:
        return Panel(*lines, title=title, gap=8) if lines else None

    received = [
        line(
            person,
            round_button(person, "close", "friends.refuse.name", api.remove),
            round_button(person, "check", "friends.accept.name", api.add, loud=True),
        )
        for person in contacts.having(Relation.RECEIVED)
    ]
    opponents = [
        line(person, round_button(person, "add_person", "friends.add.name", api.add))
        for person in contacts.opponents
    ]
    sent = [
        line(person, round_button(person, "close", "friends.withdraw.name", api.remove))
        for person in contacts.having(Relation.SENT)
    ]
    first_match = Button(t("new.title"), partial(app.go, "/new"), "primary", symbol="plus")
    return [
        panel(t("friends.received"), received),
        _FriendsPanel(contacts, names) if contacts.having(Relation.FRIEND) else None,
        None if contacts.asked or opponents else EmptyState("people", t("friends.none"), first_match),
        panel(t("friends.opponents"), opponents),
        panel(t("friends.sent"), sent),
        panel(t("friends.blocked"), [line(person, unblock(person)) for person in contacts.blocked]),
    ]


@ft.component
def FriendsScreen() -> ft.Control:
    app = use_app()
    book = use_contacts(app, opponents=True, streamed=True)
    contacts = book.load.value
    return Screen(
        app.t("friends.title"), *(_panels(app, book, contacts) if contacts else [LoadingState(book.load)])
    )
