"""What is shown of a player and of its tokens."""

from msgspec.structs import asdict

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.lookalikes import lookalike_of, tag_of
from virage_api.domain.accounts.repository import PlayerRow, TokenRow
from virage_api.domain.accounts.user_agents import device_of
from virage_api.lib.caller import Caller, TokenScope
from virage_api.lib.clock import to_time


def player(row: PlayerRow | Caller) -> schemas.Player:
    created_at = to_time(row.created_at)
    return schemas.Player(row.id, row.name, row.automated, created_at, tag_of(row.id), lookalike_of(row.name))


def signed_in(row: PlayerRow, secret: str) -> schemas.SignedInPlayer:
    return schemas.SignedInPlayer(**asdict(player(row)), token=secret)


def listed(row: PlayerRow, devices: int, seen_at: int | None) -> schemas.ListedPlayer:
    last_seen_at = to_time(seen_at) if seen_at else None
    return schemas.ListedPlayer(
        row.id, row.name, tag_of(row.id), row.automated, to_time(row.created_at), last_seen_at, devices
    )


def token(row: TokenRow, caller: Caller) -> schemas.Token:
    device = device_of(row.user_agent)
    return schemas.Token(
        id=row.id,
        label=row.label,
        created_at=to_time(row.created_at),
        current=row.hash == caller.token_hash,
        scope=TokenScope(row.scope),
        browser=device.browser,
        system=device.system,
        last_seen_at=to_time(row.seen_at) if row.seen_at else None,
    )
