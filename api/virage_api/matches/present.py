"""What a viewer is shown of a match. Each field is chosen here: nothing stored is passed on whole."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from virage_api.clock import to_time
from virage_api.matches import schemas
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.table import Entry
from virage_engine.rng import commitment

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


def _summary_fields(snapshot: Snapshot, you: int | None) -> tuple[Any, ...]:
    table, deadline = snapshot.table, snapshot.deadline
    return (
        table.id,
        table.game,
        table.status,
        table.version,
        table.visibility,
        seats(snapshot),
        you,
        snapshot.to_act,
        to_time(deadline) if deadline else None,
        table.turn_seconds,
        to_time(table.created_at),
        to_time(table.updated_at),
    )


def summary(snapshot: Snapshot, player_id: str | None) -> schemas.MatchSummary:
    return schemas.MatchSummary(*_summary_fields(snapshot, snapshot.table.seat_of(player_id)))


def match(
    snapshot: Snapshot, player_id: str | None, entries: Sequence[Entry] = (), rematch_id: str | None = None
) -> schemas.Match:
    if snapshot.shared is None:
        snapshot.shared = _Shared(snapshot)
    shared: _Shared = snapshot.shared
    table = snapshot.table
    you = table.seat_of(player_id)
    on_turn = you is not None and you == snapshot.to_act and player_id == snapshot.awaited
    only_the_last = len(entries) == 1 and entries[0] is snapshot.last_entry
    return replace(
        shared.match,
        you=you,
        invite_code=None if you is None else table.invite_code,
        server_time=datetime.now(UTC),
        legal_moves=list(snapshot.game.legal_moves(snapshot.state)) if on_turn else [],
        view=shared.view(snapshot, you),
        events=shared.match.events
        if only_the_last
        else [event for entry in entries for event in entry.events()],
        rematch_id=rematch_id,
    )


class _Shared:
    """The part of a match that is the same for all, encoded once: every move is shown to the whole table."""

    __slots__ = ("_public_view", "match")

    def __init__(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        self.match = schemas.Match(  # type: ignore[misc]  # mypy can't count the fields in the tuple
            *_summary_fields(snapshot, None),
            rules_version=table.rules_version,
            options=table.options,
            bot_delay_ms=table.bot_delay_ms,
            host=table.host,
            invite_code=None,
            server_time=to_time(table.updated_at),
            legal_moves=[],
            view=None,
            events=snapshot.last_entry.events(),
            result=table.result,
            seed_commitment=commitment(table.seed),
            seed=table.seed if table.ended else None,
            rematch_id=None,
        )
        self._public_view: bytes | None = None

    def view(self, snapshot: Snapshot, you: int | None) -> Any:
        if snapshot.state is None:
            views = snapshot.table.final_views
            return views[-1 if you is None else you] if views else None
        game = snapshot.game
        if you is None:
            return game.view(snapshot.state, None)
        own = game.seat_fields(snapshot.state, you)
        if self._public_view is None:
            seen = game.view(snapshot.state, None)
            public = {name: getattr(seen, name) for name in seen.__dataclass_fields__ if name not in own}
            self._public_view = _encode(public)[1:]
        return Raw(b"%b,%b" % (_encode(own)[:-1], self._public_view))


def invite(snapshot: Snapshot) -> schemas.Invite:
    table = snapshot.table
    return schemas.Invite(
        table.id, table.game, table.status, seats(snapshot), table.options, table.turn_seconds
    )
