"""The player's friends, requests and blocked players, and the taps that change them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

import flet as ft

from virage_client.api import ApiError, Client
from virage_client.api.friends import Friend, Person
from virage_client.app.context import App
from virage_client.features.friends.news import LiveList, follow_news, use_while_shown
from virage_client.i18n.names import Named
from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Load, use_async_action

PRESENCE_SECONDS = 15
"""Between two reads. The server doesn't announce who comes and goes."""


class Relation(StrEnum):
    NONE = "none"
    FRIEND = "friend"
    SENT = "sent"
    RECEIVED = "received"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Contacts:
    asked: list[Friend] = field(default_factory=list)
    """Friends, and the requests that wait either way."""
    blocked: list[Person] = field(default_factory=list)
    opponents: list[Person] = field(default_factory=list)

    def having(self, relation: Relation) -> list[Friend]:
        """Those who are here first, and then by name."""
        found = (person for person in self.asked if person.status == relation)
        return sorted(found, key=lambda person: (not person.online, person.name.casefold()))

    def relation(self, player_id: str) -> Relation:
        if any(person.id == player_id for person in self.blocked):
            return Relation.BLOCKED
        return next((Relation(each.status) for each in self.asked if each.id == player_id), Relation.NONE)

    @property
    def everyone(self) -> dict[str, Named]:
        return {person.id: person for person in (*self.asked, *self.blocked, *self.opponents)}


async def read_contacts(api: Client, *, opponents: bool) -> Contacts:
    friends = api.friends
    if opponents:
        return Contacts(*await asyncio.gather(friends.all(), friends.blocked(), friends.recent_opponents()))
    return Contacts(*await asyncio.gather(friends.all(), friends.blocked()))


@dataclass(frozen=True, slots=True)
class ContactBook:
    load: Load[Contacts]
    change: Callable[[Callable[[str], Awaitable[object]], str], Callable[[], Awaitable[None]]]
    """Makes a tap's handler from a call of `Client.friends` and a player's id."""


def use_contacts(
    app: App, *, opponents: bool = False, streamed: bool = False, wanted: bool = True
) -> ContactBook:
    """They are read now and then, and if `streamed` at each change. A failed read leaves the last ones."""
    nothing: Contacts | ApiError | None = None
    latest, set_latest = ft.use_state(nothing)
    turn = ft.use_memo(asyncio.Lock, [])

    def on_refusal(error: ApiError) -> None:
        app.show_message(
            app.t("friends.limit") if error.code == "limit_reached" else error_text(error, app.t)
        )

    action = use_async_action(on_refusal)

    async def read() -> None:
        async with turn:  # Or an answer from before a change could come after the one that shows it.
            set_latest(await read_contacts(app.api, opponents=opponents))

    def on_error(error: ApiError) -> None:
        set_latest(lambda latest: latest if isinstance(latest, Contacts) else error)

    async def change(call: Callable[[str], Awaitable[object]], player_id: str) -> None:
        await call(player_id)
        await read()

    live = ft.use_memo(lambda: LiveList(read, on_error, PRESENCE_SECONDS), [])

    async def follow() -> None:
        if wanted:
            await (follow_news(app.api, friends=live) if streamed else live.run())

    use_while_shown(app, follow)
    contacts = latest if app.player else Contacts()
    return ContactBook(
        Load(contacts, None, live.mark_stale)
        if isinstance(contacts, Contacts)
        else Load(None, contacts, live.mark_stale),
        lambda call, player_id: partial(action.run, partial(change, call, player_id)),
    )
