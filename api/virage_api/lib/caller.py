from enum import StrEnum

from msgspec import Struct


class TokenScope(StrEnum):
    """A `play` token plays and reads. It can't change the player, its tokens, its ways in or its friends."""

    FULL = "full"
    PLAY = "play"


class Caller(Struct, frozen=True):
    """The player behind a token."""

    id: str
    name: str
    automated: bool
    created_at: int
    token_hash: str
    scope: TokenScope = TokenScope.FULL


def id_of(caller: Caller | None) -> str | None:
    return caller.id if caller else None
