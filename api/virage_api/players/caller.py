from msgspec import Struct


class Caller(Struct, frozen=True):
    """The player behind a token."""

    id: str
    name: str
    automated: bool
    created_at: int
    token_hash: str
