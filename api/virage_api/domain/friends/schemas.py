from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct

from virage_api.domain.accounts.lookalikes import Lookalike, Tag, lookalike_of, tag_of
from virage_api.lib.paging import NextCursor


class FriendStatus(StrEnum):
    """`sent` is your own request, and `received` one that waits for your answer."""

    FRIEND = "friend"
    SENT = "sent"
    RECEIVED = "received"


class Person(Struct):
    id: str
    name: str
    tag: Tag
    lookalike: Lookalike

    @classmethod
    def of(cls, player_id: str, name: str, *more: object) -> Self:
        return cls(player_id, name, tag_of(player_id), lookalike_of(name), *more)


class Friend(Person):
    status: FriendStatus
    online: Annotated[
        bool, Meta(description="They are here now. It is false until both of you have said yes.")
    ]


class FriendPage(Struct):
    items: list[Friend]
    next_cursor: NextCursor


class PersonPage(Struct):
    items: list[Person]
    next_cursor: NextCursor
