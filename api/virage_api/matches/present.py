"""What a viewer is shown of a match. Each field is chosen here: nothing stored is passed on whole.

Every move is shown to the whole table, so a Match is joined from pieces of JSON that are each encoded once.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Raw

from virage_api.clock import Time, now_ms, to_time
from virage_api.matches import schemas
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.table import Entry, Table
from virage_engine.rng import commitment

Match: TypeAlias = Annotated[bytes, schemas.Match]

_encode = msgspec.json.Encoder().encode


def seats(snapshot: Snapshot) -> list[schemas.Seat]:
    return [
        schemas.Seat(
            index,
            seat.name,
            seat.player_id,
            seat.bot,
            seat.automated,
            list(seat.picks),
            snapshot.is_away(index),
            snapshot.has_resigned(index),
        )
        for index, seat in enumerate(snapshot.table.seats)
    ]


def _deadline(snapshot: Snapshot) -> Time | None:
    deadline = snapshot.deadline
    return to_time(deadline) if deadline else None


def _rematch_of(table: Table, player_id: str | None, seat: int | None) -> str | None:
    return table.rematch_of if seat is not None or player_id in table.invited else None


def summary(snapshot: Snapshot, player_id: str | None) -> schemas.MatchSummary:
    table = snapshot.table
    you = table.seat_of(player_id)
    return schemas.MatchSummary(
        table.id,
        table.game,
        table.status,
        table.version,
        table.visibility,
        seats(snapshot),
        you,
        snapshot.to_act,
        _deadline(snapshot),
        table.turn_seconds,
        to_time(table.created_at),
        to_time(table.updated_at),
        _rematch_of(table, player_id, you),
    )


def invite(snapshot: Snapshot) -> schemas.Invite:
    table = snapshot.table
    return schemas.Invite(
        table.id, table.game, table.status, seats(snapshot), table.options, table.turn_seconds
    )


def match(
    snapshot: Snapshot, player_id: str | None, entries: Sequence[Entry] = (), rematch_id: str | None = None
) -> Match:
    if snapshot.shown is None:
        snapshot.shown = _Version(snapshot)
    version: _Version = snapshot.shown
    table = snapshot.table
    you = table.seat_of(player_id)
    on_turn = you is not None and you == snapshot.to_act and player_id == snapshot.awaited
    only_the_last = len(entries) == 1 and entries[0] is snapshot.last_entry
    own: dict[str, Any] = {
        "you": you,
        "invite_code": None if you is None else table.invite_code,
        "server_time": _time(now_ms()),
        "legal_moves": snapshot.game.legal_moves(snapshot.state) if on_turn else (),
        "events": version.events if only_the_last else [event for each in entries for event in each.events()],
        "rematch_of": _rematch_of(table, player_id, you),
        "rematch_id": rematch_id,
    }
    if snapshot.state is None:
        own["view"] = table.final_views[-1 if you is None else you] if table.final_views else None
        return b"{%b,%b}" % (version.fields, _members(own))
    own["view"] = seat_fields = snapshot.game.seat_fields(snapshot.state, you)
    public_view = version.public_view or version.encode_public_view(snapshot, seat_fields)
    return b"{%b,%b,%b}}" % (version.fields, _encode(own)[1:-2], public_view)  # `view` was left open


@lru_cache(16)
def _time(ms: int) -> Raw:
    return Raw(_encode(to_time(ms)))


def _members(fields: dict[str, Any]) -> bytes:
    return _encode(fields)[1:-1]


def _setting(snapshot: Snapshot) -> bytes:
    """What an ordinary move leaves as it was."""
    table = snapshot.table
    return _members(
        {
            "id": table.id,
            "game": table.game,
            "status": table.status,
            "visibility": table.visibility,
            "seats": seats(snapshot),
            "host": table.host,
            "rules_version": table.rules_version,
            "options": table.options,
            "turn_seconds": table.turn_seconds,
            "bot_delay_ms": table.bot_delay_ms,
            "created_at": to_time(table.created_at),
            "result": table.result,
            "seed_commitment": commitment(table.seed),
            "seed": table.seed if table.ended else None,
        }
    )


class _Version:
    """What is the same for everyone who is shown one version."""

    __slots__ = ("events", "fields", "public_view")

    def __init__(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        snapshot.setting = snapshot.setting or _setting(snapshot)
        changing = {
            "version": table.version,
            "to_act": snapshot.to_act,
            "deadline": _deadline(snapshot),
            "updated_at": to_time(table.updated_at),
        }
        self.fields = b"%b,%b" % (snapshot.setting, _members(changing))
        self.events = snapshot.last_entry.events()
        self.public_view = b""

    def encode_public_view(self, snapshot: Snapshot, seat_fields: Container[str]) -> bytes:
        seen = snapshot.game.view(snapshot.state, None)
        names = [name for name in seen.__dataclass_fields__ if name not in seat_fields]
        self.public_view = _members({name: getattr(seen, name) for name in names})
        return self.public_view
