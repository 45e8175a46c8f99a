from msgspec import Struct


class Caller(Struct, frozen=True):
    """The player behind a token."""

    id: str
    name: str
    automated: bool
    created_at: int
    token_hash: str


def id_of(caller: Caller | None) -> str | None:
    return caller.id if caller else None
